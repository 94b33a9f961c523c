{#
summary = "Users whose ratings follow the consensus far less than others' do, even allowing for a harsh or kind rater."
#}
{#- A spread must stand out both in size and among the users' own. Where all agree, nothing can. -#}
{%- set times_usual, deviations, least_spread = 1.3, 2.5, 0.01 %}
with spreads as (
    select
        user_id,
        count(dissent) as n_items,
        stddev_samp(dissent) as spread
    from {{ ref("judged_ratings") }}
    where n_raters > {{ smallest_crowd() }}
    group by user_id
    having count(dissent) >= {{ long_profile() }}
),

usual as (
    select
        median(spread) as spread,
        -- The median absolute deviation, scaled to stand in for a standard deviation.
        1.4826 * mad(spread) as variation
    from spreads
)

select
    spreads.user_id,
    {{ points("fair") }} as points,
    printf(
        'their ratings of %d items stray from the consensus %.1f times as far as is usual',
        spreads.n_items, spreads.spread / usual.spread
    ) as reason
from spreads
cross join usual
where
    usual.spread > {{ least_spread }}
    and spreads.spread > greatest({{ times_usual }} * usual.spread, usual.spread + {{ deviations }} * usual.variation)
