{#
summary = """For a user and an item, the `sources` (of one `side`) with the highest `closeness`, a rank_key(). \
Nothing else is carried through the ranking, which makes it several times faster."""
materialized = "inline"
#}
{%- set count = [neighbor_counts | max, shape["n_" ~ side ~ "s"]] | min %}
with ranked as (
    {% if on_spark -%}
        select
            {{ user }},
            item_key,
            closeness,
            row_number() over (partition by {{ user }}, item_key order by closeness desc) as neighbor_rank
        from {{ sources }}
        qualify neighbor_rank <= {{ count }}
    {%- else -%}
        select
            {{ user }},
            item_key,
            unnest(max(closeness, {{ count }})) as closeness,
            unnest(range(1, len(max(closeness, {{ count }})) + 1)) as neighbor_rank
        from {{ sources }}
        group by {{ user }}, item_key
    {%- endif %}
)

select
    {{ user }},
    item_key,
    cast({{ key_of("closeness") }} as integer) as source_key,
    {{ score_of("closeness") }} as affinity,
    neighbor_rank
from ranked
