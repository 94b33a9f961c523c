{#
summary = "Each user's best-liked and latest items, up to --max-history of them."
materialized = "table"
key = ["user_key", "item_key"]

[columns]
user_id = "The user's own id, so that a filter on it reaches this table."
user_key = "The user's number."
item_key = "The item's number."
thousandths = "The user's liking of the item times its recency, in thousandths."
is_liked = "False for a lukewarm rating, in the lower half of those that count as a liking."
preference = """What the item's neighbours learn from: 100 for a full liking, and less from users with many items. \
It is 0 late in a long history, and for a flagged user."""
#}
{#- One number that orders a user's likings by size (10 bits), then by a fixed draw (28), then by item (25). #}
{%- macro priority() -%}
    {%- set prime_below_28_bits = 268435399 -%}
    ({{ thousandths("liked.liking") }} << 53)
    - ((users.draw * items.draw % {{ prime_below_28_bits }}) << 25) - liked.item_key % {{ 2 ** 25 }}
{%- endmacro %}
{#- max() keeps fewer than a million values, and the time limit refuses a longer history. #}
{%- set longest = [settings.max_history, 999999] | min %}
with users as materialized (
    select
        *,
        {{ drawn_number("user", "user_id") }} as draw,
        -- Very active users say less about each item. The fourth root did best on holdouts.
        power(coalesce(avg(case when teaches then n_items end) over (), n_items) / greatest(1, n_items), 0.25)
            as activity_weight
    from {{ ref("user_sizes") }}
),

items as materialized (
    select
        item_key,
        {{ drawn_number("item", "item_id") }} as draw
    from {{ ref("item_keys") }}
),

faded as not materialized (
    select
        liked.user_key,
        liked.item_key,
        liked.is_liked,
        liked.liking * {{ recency("liked.last_at") }} as liking
    from {{ ref("likings") }} as liked
    cross join {{ ref("clock") }} as clock
),

cutoffs as (
    select
        liked.user_key,
        max({{ priority() }}, {{ longest }}) as priorities,
        priorities[{{ n_teaching() }}] as least_to_teach,
        priorities[{{ longest }}] as least_priority
    from faded as liked
    inner join users on liked.user_key = users.user_key
    inner join items on liked.item_key = items.item_key
    where users.n_items > {{ n_teaching() }}
    group by liked.user_key
),

kept as (
    select
        users.user_id,
        liked.user_key,
        liked.item_key,
        {{ thousandths("liked.liking") }} as thousandths,
        liked.is_liked,
        {{ whole(top_preference() ~ " * liked.liking * users.activity_weight") }} as preference,
        users.teaches and coalesce({{ priority() }} >= cutoffs.least_to_teach, true) as teaches
    from faded as liked
    inner join users on liked.user_key = users.user_key
    inner join items on liked.item_key = items.item_key
    left join cutoffs on liked.user_key = cutoffs.user_key
    where coalesce({{ priority() }} >= cutoffs.least_priority, true)
)

select
    kept.user_id,
    kept.user_key,
    kept.item_key,
    kept.thousandths,
    kept.is_liked,
    case when kept.teaches then kept.preference else 0 end as preference
from kept
where kept.preference > 0
order by kept.user_key, kept.item_key
