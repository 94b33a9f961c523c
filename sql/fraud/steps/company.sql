{#
summary = """The company that each user keeps: of those who take their side on an item, the share who are suspect \
and the share who are known to be genuine, as a mean over their ratings."""
materialized = "scratch"
#}
{#- A user with a verdict counts as this many without one. -#}
{%- set verdict_weight = 10 %}
{#- As if each side had so many more users, and each user so many more ratings, that say nothing. -#}
{%- set side_damping, user_damping = 0.5, 2 %}
with sources as materialized (
    select
        user_id,
        case when is_fake then {{ verdict_weight }} else 0 end as suspect,
        case when is_fake then 0 else {{ verdict_weight }} end as genuine,
        {{ verdict_weight }} as weight
    from {{ ref("verdicts") }}
    union all
    select
        lockstep.user_id,
        lockstep.suspicion as suspect,
        0 as genuine,
        1 as weight
    from {{ ref("lockstep") }} as lockstep
    anti join {{ ref("verdicts") }} as verdicts on lockstep.user_id = verdicts.user_id
),

stances as not materialized (
    select
        judged.user_id,
        judged.item_id,
        judged.side,
        coalesce(sources.suspect, 0) as suspect,
        coalesce(sources.genuine, 0) as genuine,
        coalesce(sources.weight, 1) as weight
    from {{ ref("judged_ratings") }} as judged
    left join sources on judged.user_id = sources.user_id
    where judged.side <> 0
),

sides as (
    select
        item_id,
        side,
        sum(suspect) as suspect,
        sum(genuine) as genuine,
        sum(weight) + {{ side_damping }} as weight
    from stances
    group by item_id, side
    having max(suspect + genuine) > 0
),

-- Nobody is their own company.
totals as (
    select
        own.user_id,
        count(*) filter (where sides.suspect > own.suspect) as n_with_suspects,
        sum((sides.suspect - own.suspect) / (sides.weight - own.weight)) as suspect,
        sum((sides.genuine - own.genuine) / (sides.weight - own.weight)) as genuine
    from stances as own
    inner join sides on own.item_id = sides.item_id and own.side = sides.side
    group by own.user_id
)

select
    users.user_id,
    users.n_ratings,
    totals.n_with_suspects,
    coalesce(totals.suspect, 0) / (users.n_ratings + {{ user_damping }}) as suspect_share,
    coalesce(totals.genuine, 0) / (users.n_ratings + {{ user_damping }}) as genuine_share
from {{ ref("user_counts") }} as users
left join totals on users.user_id = totals.user_id
