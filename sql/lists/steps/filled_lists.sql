{#
summary = "The best scores of a block of users, followed by popular items where there are too few."
parameters = ["block"]
#}
{%- set limit = dataset.rules.max_per %}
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
        users.n_items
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
    from {{ offered() }} as popular
    inner join short_lists
        on
            popular.rank <= short_lists.n_items + {{ plan.list_length }}
            {% if limit %}and popular.group_rank <= short_lists.n_items + {{ limit[1] }}{% endif %}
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
),

{% if limit -%}
    -- The scored items come first, and use up their groups' places.
    contenders as (
        select fillers.*
        from fillers
        anti join taken on fillers.user_key = taken.user_key and fillers.item_key = taken.item_key
        union all by name
        select
            scored.user_key,
            scored.item_key,
            scored.score
        from scored
        semi join short_lists on scored.user_key = short_lists.user_key
    ),

    within_limit as (
        select contenders.*
        from contenders
        inner join {{ offered() }} as items on contenders.item_key = items.item_key
        {{ max_per_clause("contenders.user_key", "items", "contenders.score desc, contenders.item_key asc") }}
    ),
{%- endif %}

untaken as (
    select fillers.*
    from {{ "within_limit" if limit else "fillers" }} as fillers
    anti join taken on fillers.user_key = taken.user_key and fillers.item_key = taken.item_key
)

select
    *,
    false as is_fallback
from scored
union all
select
    user_key,
    n_scored + row_number() over (partition by user_key order by score desc, item_key asc) as rank,
    item_key,
    score,
    null as because_key,
    true as is_fallback
from untaken
qualify rank <= {{ plan.list_length }}
