{#
summary = "The predictions of a `method` for every active user and item."
parameters = ["method"]
#}
-- A union, not an outer join: any filter on user_id, IN lists too, then reaches every scan.
with parts as (
    select * from {{ ref("baselines", method=method) }}
    {% for voter in method.voters -%}
        union all by name
        select
            tallies.active_user as user_id,
            items.item_id,
            tallies.weighted_votes as {{ voter.name }}_votes,
            tallies.support as {{ voter.name }}_support
        from {{ ref("tallies", votes=ref(voter.name)) }} as tallies
        inner join {{ ref("item_keys") }} as items on tallies.item_key = items.item_key
    {% endfor -%}
    union all by name
    select
        rated.active_user as user_id,
        items.item_id,
        true as is_rated
    from {{ ref("rated_pairs") }} as rated
    inner join {{ ref("item_keys") }} as items on rated.item_key = items.item_key
),

totals as (
    select
        user_id,
        item_id,
        {% for voter in method.voters -%}
            max({{ voter.name }}_votes) as {{ voter.name }}_votes,
            max({{ voter.name }}_support) as {{ voter.name }}_support,
        {% endfor -%}
        {% if method.signals -%}
            max(user_bias) as user_bias,
            max(item_bias) as item_bias,
        {%- endif %}
        max(baseline) as baseline,
        count(is_rated) > 0 as is_rated
    from parts
    group by user_id, item_id
)

-- The weighted mean of the votes, in which the baseline counts for the shrinkage, clipped to the scale.
select
    totals.user_id,
    totals.item_id,
    {{ prediction_columns(method) }},
    totals.is_rated
from totals
