{#
summary = "Users with odd profiles who push or sink the same item, in numbers that chance does not explain."
materialized = "inline"
#}
with marked as (
    select
        judged.user_id,
        judged.item_id,
        judged.extreme,
        judged.user_id in (select odd.user_id from {{ ref("odd_profiles") }} as odd) as is_odd
    from {{ ref("judged_ratings") }} as judged
    where judged.extreme <> 0
),

tallies as (
    select
        item_id,
        extreme,
        count(*) filter (where is_odd) as n_odd,
        count(*) filter (where not is_odd) as n_others
    from marked
    group by item_id, extreme
),

expectations as (
    select
        *,
        -- Odd users may pick like everyone else, or blindly: allow for whichever gives more.
        sum(n_odd) over alike * greatest(
            (n_others + 1) / (sum(n_others) over alike + 1), 1 / count(*) over alike
        ) as expected
    from tallies
    window alike as (partition by extreme)
),

targets as (
    select * from expectations
    where n_odd >= 5 and n_odd >= 4 * expected and {{ surprise("n_odd", "expected") }} > 14
)

select
    marked.user_id,
    0.5 as points,
    printf(
        'one of %d unusual accounts that gave item %s the %s rating',
        targets.n_odd, cast(targets.item_id as varchar), {{ extreme_name("targets.extreme") }}
    ) as reason
from marked
inner join targets on marked.item_id = targets.item_id and marked.extreme = targets.extreme
where marked.is_odd
qualify row_number() over (partition by marked.user_id order by targets.n_odd desc, targets.item_id asc) = 1
