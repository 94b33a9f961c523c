{#
summary = "The predictions of METHOD for every user and item."
materialized = "inline"
#}
-- A union, not an outer join: any filter on user_id, IN lists too, then reaches every scan.
with parts as (
    select * from {{ ref("baselines") }}
    {% for voter in voters(method) -%}
        union all by name
        select
            tallies.user_id,
            items.item_id,
            tallies.weighted_votes as {{ voter.name }}_votes,
            tallies.support as {{ voter.name }}_support
        from {{ ref("tallies_" ~ voter.name) }} as tallies
        inner join {{ ref("_item_profiles") }} as items on tallies.item_key = items.item_key
    {% endfor -%}
    union all by name
    select
        rated.user_id,
        items.item_id,
        true as is_rated
    from {{ ref("rated_pairs") }} as rated
    inner join {{ ref("_item_profiles") }} as items on rated.item_key = items.item_key
),

totals as (
    select
        user_id,
        item_id,
        {% for voter in voters(method) -%}
            max({{ voter.name }}_votes) as {{ voter.name }}_votes,
            max({{ voter.name }}_support) as {{ voter.name }}_support,
        {% endfor -%}
        max(baseline) as baseline,
        max(user_bias) as user_bias,
        max(item_bias) as item_bias,
        count(is_rated) > 0 as is_rated
    from parts
    group by user_id, item_id
)

select
    totals.user_id,
    totals.item_id,
    {{ prediction_columns(method) }},
    totals.is_rated
from totals
