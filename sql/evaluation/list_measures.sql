{#
summary = "How well the `offered` lists find the `wanted` items, whose ids are text."
parameters = ["wanted", "offered"]
#}
with listed as (
    select offered.*
    from {{ offered }} as offered
    semi join {{ wanted }} as liked on offered.user_id = liked.user_id
    where offered.rank <= {{ plan.list_length }}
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
    from {{ wanted }} as liked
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
