{#
summary = "How well one fold's `lists` find the test items that their users liked."
parameters = ["lists"]
#}
{%- set top_quarter = sizes.low + 0.75 * (sizes.high - sizes.low) %}
with liked as (
    select
        users.user_id,
        cast(test.item_id as varchar) as item_id
    from {{ ref("wanted_pairs") }} as test
    inner join {{ ref("user_counts") }} as users on cast(test.user_id as varchar) = cast(users.user_id as varchar)
    where test.rating >= {{ top_quarter }} - {{ epsilon() }}
),

listed as (
    select offered.*
    from {{ ref(lists) }} as offered
    semi join liked on offered.user_id = liked.user_id
),

ideals as (
    select
        length,
        sum(1 / log2(length + 1)) over (order by length) as gain
    from generate_series(1, {{ plan.list_length }}) as lengths (length)
),

per_user as (
    select
        count(*) as n_liked,
        count(listed.rank) as n_hits,
        coalesce(sum(1 / log2(listed.rank + 1)), 0) as gain
    from liked
    left join listed on liked.user_id = listed.user_id and liked.item_id = cast(listed.item_id as varchar)
    group by liked.user_id
)

select
    count(*) as n_users,
    avg(per_user.gain / ideals.gain) as ndcg,
    avg(per_user.n_hits / {{ plan.list_length }}) as precision,
    avg(per_user.n_hits / per_user.n_liked) as recall,
    (select count(distinct listed.item_id) from listed) / {{ sizes.n_items }} as catalog_coverage
from per_user
inner join ideals on least(per_user.n_liked, {{ plan.list_length }}) = ideals.length
