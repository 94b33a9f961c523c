{#
summary = """All ratings with the fold that holds each out; NULL for those that are always trained on. \
No row order or thread count changes it."""
parameters = ["ratings", "split", "n_folds", "seed"]
#}
with shuffled as (
    select
        {{ rating_columns("rated") }},
        {{ draw(seed, "user_id, item_id") }} as draw
    from {{ ratings }} as rated
)

select
    * exclude (draw),
    {% if split == "random" -%}
        (row_number() over (order by draw, user_id, item_id) - 1) % {{ n_folds }} as fold
    {%- elif split == "time" -%}
        case
            when
                5 * (row_number() over (order by rated_at desc nulls last, draw asc, user_id asc) - 1)
                < count(rated_at) over ()
                then 0
        end as fold
    {%- else -%}
        case
            when
                row_number() over (partition by user_id order by draw) = 1
                and count(*) over (partition by user_id) > 1
                then 0
        end as fold
    {%- endif %}
from shuffled
