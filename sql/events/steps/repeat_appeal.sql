{#
summary = "How likely each item is to be wanted again, beside how often a user has had it."
materialized = "table"
key = ["item_key"]

[columns]
item_key = "The item's number."
item_id = "The item."
appeal = "Higher if many of its buyers came back for it, and if it sells well now."
#}
{#- Each item starts with this many buyers of the usual kind. -#}
{%- set prior_buyers = 5 %}
with buyers as (
    select
        item_key,
        count(case when {{ teaches("user_id") }} then 1 end) as n_buyers,
        count(case when {{ teaches("user_id") }} and n_purchases > 1 then 1 end) as n_regulars,
        (sum(n_regulars) over () + 1) / (sum(n_buyers) over () + 1) as usual_share
    from {{ ref("event_pairs") }}
    where n_purchases > 0
    group by item_key
)

select
    popular.item_key,
    popular.item_id,
    sqrt((buyers.n_regulars + {{ prior_buyers }} * buyers.usual_share) / (buyers.n_buyers + {{ prior_buyers }}))
    * power(popular.recent + 1, 0.2) * power(popular.boost, 0.3) as appeal
from buyers
inner join {{ ref("popularity") }} as popular on buyers.item_key = popular.item_key
