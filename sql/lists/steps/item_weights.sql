{#
summary = """How strongly liking one item points to another. It is EASE (Steck 2019), \
solved on each item's neighbours instead of by inverting the whole matrix."""
materialized = "table"
key = ["item_key", "other_item_key"]

[columns]
item_key = "The number of the item that is liked."
other_item_key = "The number of the item that it points to."
weight = "In millionths: above 0, with the other item's trend in it."
#}
{%- set top_rating = (top_preference() | int) ** 2 %}
{#- An item with this many top ratings may reach as many again. Its limit goes with the square of their number. #}
{%- set established = 25 * top_rating %}
{%- set least_reach = 2 * top_rating %}
-- The regression predicts an item from its neighbours; the ratio of the diagonals turns that around.
with turned as not materialized (
    select
        *,
        least(1, coefficient * diagonal / (sum_of_squares + {{ ridge_penalty() }})) as share
    from {{ ref("coefficients") }}
    where coefficient > 0
),

totals as (
    select
        item_key,
        sum(share) as share
    from turned
    group by item_key
),

-- A niche item says as much about a user as a bestseller, unless next to nothing is known of it.
shared_out as materialized (
    select
        turned.item_key,
        turned.other_item_key,
        turned.sum_of_squares,
        turned.share / (totals.share + 0.2) as share
    from turned
    inner join totals on turned.item_key = totals.item_key
),

-- About what an item scores over all users. A few accounts that tie it to bestsellers would make that huge.
reaches as (
    select
        other_item_key as item_key,
        sum(share * sum_of_squares) as reach
    from shared_out
    group by other_item_key
),

scales as (
    select
        reaches.item_key,
        popular.boost
        * least(1, ({{ least_reach }} + power(items.sum_of_squares, 2) / {{ established }}) / reaches.reach) as scale
    from reaches
    inner join {{ ref("item_totals") }} as items on reaches.item_key = items.item_key
    inner join {{ ref("popularity") }} as popular on reaches.item_key = popular.item_key
),

scaled as (
    select
        shared_out.item_key,
        shared_out.other_item_key,
        cast(1e6 * shared_out.share * scales.scale as integer) as weight
    from shared_out
    inner join scales on shared_out.other_item_key = scales.item_key
)

select * from scaled
where weight > 0
-- So that the scores of one item are summed while they are in cache.
order by other_item_key, item_key
