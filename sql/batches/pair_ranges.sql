{#
summary = """Ranges of user or item keys (`side`) with about equal work in pairing up the relation `rows`, \
small enough to bound memory and stay in cache. They cover every key, or `only_targets`."""
parameters = ["side", "rows"]
defaults = { only_targets = false, sums_pairs = true, joins_pairs = true, shrink = 1 }
#}
{%- set width = sizes["n_" ~ side ~ "s"] %}
{#- Each block scans all ratings, so it must do several times more than that. -#}
{%- set budget = [plan.block_rows // shrink, 4 * sizes.n_trusted, 4 * sizes.n_seen] | max %}
{#- The pairs that one block may hold in memory. -#}
{%- set most_pairs = 4000000 %}
{%- set pair_cost = [new_pair_cost() | int, budget // most_pairs] | max %}
{#- DuckDB joins by array lookup on a range up to this wide. Past `narrow` keys, too few would fit in a block. -#}
{%- set lookup_range, narrow = 1000000, 16000 %}
with costs as (
    select
        own_key,
        n_rows,
        greatest(
            {% if sums_pairs %}n_rows + {% endif %}{{ pair_cost }} * most_pairs,
            {{ budget * width // lookup_range if joins_pairs and width < narrow else 0 }}
        ) as cost
    from {{ ref("pair_work", side=side, rows=rows) }}
    {% if only_targets -%}
        where own_key in (select targets.{{ side }}_key from {{ ref("targets") }} as targets)
    {%- endif %}
),

assigned as (
    select
        own_key,
        n_rows,
        {{ block_number("own_key", budget) }} as block_number
    from costs
)

select
    '{{ side }}' as side,
    {% if only_targets -%}
        min(own_key) as first_key,
        max(own_key) as last_key,
    {%- else -%}
        -- With no gaps, since a user with no trusted ratings may still have stated links.
        lag(max(own_key), 1, -1) over (order by block_number) + 1 as first_key,
        case
            when block_number < max(block_number) over () then max(own_key)
            else {{ width - 1 }}
        end as last_key,
    {%- endif %}
    sum(n_rows) as n_rows
from assigned
group by block_number
order by block_number
