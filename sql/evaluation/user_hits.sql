{#
summary = """How well each user's list from one `ranker` finds their wanted items: the new ones in the `listing` \
recommendations, and all of them in buy_again."""
materialized = "scratch"
parameters = ["listing", "ranker", "kind"]
#}
with wanted as (
    select * from {{ ref("wanted_items", kind=kind) }}
    {% if listing == "recommendations" %}where not is_seen{% endif %}
),

offered as (
    {{ inline("ranked_lists", listing=listing, ranker=ranker, kind=kind, users="wanted") }}
),

listed as (
    select offered.*
    from offered
    semi join wanted on offered.user_id = wanted.user_id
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
        wanted.user_id,
        count(*) as n_liked,
        count(listed.rank) as n_hits,
        coalesce(sum(1 / log2(listed.rank + 1)), 0) as gain
    from wanted
    left join listed on wanted.user_id = listed.user_id and wanted.item_id = cast(listed.item_id as varchar)
    group by wanted.user_id
)

select
    hash(cast(per_user.user_id as varchar)) as user_hash,
    per_user.gain / ideals.gain as ndcg,
    per_user.n_hits / {{ plan.list_length }} as precision,
    per_user.n_hits / per_user.n_liked as recall,
    (select count(distinct listed.item_id) from listed) as n_listed_items
from per_user
inner join ideals on least(per_user.n_liked, {{ plan.list_length }}) = ideals.length
