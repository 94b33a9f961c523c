{#
summary = """What known users liked in the test ratings, or bought in the test events, as `kind` says, and whether \
they had it in training."""
materialized = "scratch"
parameters = ["kind"]
#}
with chosen as (
    select distinct
        cast(user_id as varchar) as user_id,
        cast(item_id as varchar) as item_id
    {% if kind == "events" -%}
        from {{ ref("weighted_events", events=dataset.wanted) }}
        where is_purchase and quantity > 0
    {%- else -%}
        from {{ ref("wanted_pairs") }}
        where rating >= {{ sizes.low + 0.75 * (sizes.high - sizes.low) }} - {{ epsilon() }}
    {%- endif %}
),

seen as (
    select
        pairs.active_user,
        cast(items.item_id as varchar) as item_id
    from {{ ref("seen_pairs") }} as pairs
    inner join {{ ref("item_keys") }} as items on pairs.item_key = items.item_key
)

select
    users.user_id,
    chosen.item_id,
    exists(
        select 1 from seen
        where users.user_id = seen.active_user and chosen.item_id = seen.item_id
    ) as is_seen
from chosen
inner join {{ ref("user_keys") }} as users on chosen.user_id = cast(users.user_id as varchar)
