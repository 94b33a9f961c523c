{#
summary = "Those candidates of a block of users that could be among a user's first `list_length`."
materialized = "inline"
#}
with pulled as materialized (
    select pulls.*
    from {{ ref("pulls") }} as pulls
    anti join {{ ref("rated_pairs") }} as rated on pulls.user_key = rated.user_key and pulls.item_key = rated.item_key
),

bars as materialized (
    select
        user_key,
        count(*) as n_pulled,
        {{ bar("score", list_length) }} as score
    from pulled
    group by user_key
),

short_lists as (
    select
        users.user_key,
        counts.n_ratings + {{ list_length }} as deepest
    from {{ ref("user_counts") }} as counts
    inner join {{ ref("_user_profiles") }} as users on counts.user_id = users.user_id
    left join bars on users.user_key = bars.user_key
    where {{ in_block("users.user_key") }} and coalesce(bars.n_pulled, 0) < {{ list_length }}
),

fillers as (
    select
        short_lists.user_key,
        popular.item_key,
        popular.score
    from {{ ref("_popularity") }} as popular
    inner join short_lists on popular.rank <= short_lists.deepest
),

taken as (
    select * from {{ ref("rated_pairs") }}
    union all
    select
        pulled.user_key,
        pulled.item_key
    from pulled
    inner join bars on pulled.user_key = bars.user_key
    where bars.n_pulled < {{ list_length }}
)

select
    pulled.*,
    false as is_fallback
from pulled
inner join bars on pulled.user_key = bars.user_key
where pulled.score >= bars.score
union all
select
    fillers.*,
    null as because_key,
    true as is_fallback
from fillers
anti join taken on fillers.user_key = taken.user_key and fillers.item_key = taken.item_key
