{#
summary = "The best scores of a block of users, followed by popular items where there are too few."
parameters = ["block"]
#}
with scored as not materialized (
    select * from {{ ref("best_scores") }}
    where {{ within("user_key", block.user_keys) }}
),

lengths as (
    select
        user_key,
        count(*) as n_scored
    from scored
    group by user_key
),

short_lists as (
    select
        users.user_key,
        coalesce(lengths.n_scored, 0) as n_scored,
        users.n_items + {{ plan.list_length }} as deepest
    from {{ ref("user_sizes") }} as users
    left join lengths on users.user_key = lengths.user_key
    where {{ within("users.user_key", block.user_keys) }} and coalesce(lengths.n_scored, 0) < {{ plan.list_length }}
),

fillers as (
    select
        short_lists.user_key,
        short_lists.n_scored,
        popular.item_key,
        popular.score
    from {{ ref("popularity") }} as popular
    inner join short_lists on popular.rank <= short_lists.deepest
),

taken as (
    select
        active_user as user_key,
        item_key
    from {{ ref("seen_pairs") }}
    union all
    select
        user_key,
        item_key
    from scored
)

select
    *,
    false as is_fallback
from scored
union all
select
    fillers.user_key,
    fillers.n_scored
    + row_number() over (partition by fillers.user_key order by fillers.score desc, fillers.item_key asc) as rank,
    fillers.item_key,
    fillers.score,
    null as because_key,
    true as is_fallback
from fillers
anti join taken on fillers.user_key = taken.user_key and fillers.item_key = taken.item_key
qualify rank <= {{ plan.list_length }}
