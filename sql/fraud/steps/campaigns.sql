{#
summary = "Users who are odd in the same way and push or sink the same item, in numbers that chance does not explain."
#}
{#- Odds of one in a million, since every item is a trial. -#}
{%- set least_surprise = 14 %}
{#- A small excess over chance, or a few among many real fans, is no campaign however unlikely it is. -#}
{%- set times_chance, share_of_others = 4, 0.25 %}
with extremes as (
    select
        judged.user_id,
        judged.item_id,
        judged.extreme,
        odd.sign_number as kind
    from {{ ref("judged_ratings") }} as judged
    left join {{ ref("odd_profiles") }} as odd on judged.user_id = odd.user_id
    where judged.extreme <> 0
),

by_others as (
    select
        item_id,
        extreme,
        count(*) filter (where kind is null) as n_others,
        -- Odd users may pick like everyone else, or blindly: allow for whichever gives more.
        greatest((n_others + 1) / (sum(n_others) over alike + 1), 1 / count(*) over alike) as chance
    from extremes
    group by item_id, extreme
    window alike as (partition by extreme)
),

by_odd as (
    select
        item_id,
        extreme,
        kind,
        count(*) as n_odd,
        sum(count(*)) over (partition by extreme, kind) as n_draws
    from extremes
    where kind is not null
    group by item_id, extreme, kind
),

targets as (
    select
        by_odd.*,
        {{ surprise("by_odd.n_odd", "by_odd.n_draws * by_others.chance") }} as surprise
    from by_odd
    inner join by_others on by_odd.item_id = by_others.item_id and by_odd.extreme = by_others.extreme
    where
        by_odd.n_odd >= {{ smallest_crowd() }}
        and by_odd.n_odd >= {{ times_chance }} * by_odd.n_draws * by_others.chance
        and by_odd.n_odd >= {{ share_of_others }} * by_others.n_others
),

-- Fakes also praise bestsellers as cover. Counting each for one target only clears the real fans there.
members as (
    select
        extremes.user_id,
        targets.item_id,
        targets.extreme
    from extremes
    inner join targets
        on extremes.item_id = targets.item_id and extremes.extreme = targets.extreme and extremes.kind = targets.kind
    where targets.surprise > {{ least_surprise }}
    qualify row_number() over (
        partition by extremes.user_id order by round(targets.surprise, 6) desc, targets.item_id asc, targets.extreme asc
    ) = 1
)

select
    members.user_id,
    {{ points("decisive") }} as points,
    printf(
        'one of %d unusual accounts that gave item %s the %s rating',
        count(*) over campaign, {{ item_name("members.item_id") }}, {{ extreme_name("members.extreme") }}
    ) as reason
from members
window campaign as (partition by members.item_id, members.extreme)
qualify count(*) over campaign >= {{ smallest_crowd() }}
