{#
summary = """Each item's embedding less the mean one, at length 1. One with a gap, or of an unusual length, is left \
out."""
materialized = "scratch"
#}
{%- set column = "given." ~ identifier(dataset.catalog.embedding) %}
{%- set sample_size = 5000 %}
with whole as (
    select
        items.item_key,
        cast({{ column }} as float[]) as vector
    from {{ dataset.catalog.table }} as given
    inner join {{ ref("described_items") }} as items on given.item_id = cast(items.item_id as varchar)
    where
        len({{ column }}) = list_count({{ column }})
        and list_max({{ column }}) < 1e15 and list_min({{ column }}) > -1e15
),

usual as materialized (
    select len(vector) as n_values
    from whole
    group by n_values
    order by count(*) desc, n_values desc
    limit 1
),

usable as not materialized (
    select * from whole
    where len(vector) = (select usual.n_values from usual)
),

drawn as (
    select * from usable
    order by hash(item_key)
    limit {{ sample_size }}
),

sampled as (
    select
        unnest(vector) as value,
        generate_subscripts(vector, 1) as place
    from drawn
),

means as (
    select
        place,
        cast(avg(value) as float) as mean
    from sampled
    group by place
),

center as (
    select list(mean order by place) as vector from means
),

centered as (
    select
        usable.item_key,
        list_transform(list_zip(usable.vector, center.vector), lambda pair: pair[1] - pair[2]) as vector  -- noqa: RF02
    from usable
    cross join center
),

measured as (
    select
        *,
        cast(sqrt(list_inner_product(vector, vector)) as float) as length
    from centered
)

select
    item_key,
    list_transform(vector, lambda x: x / length) as vector
from measured
where length > 0
order by item_key
