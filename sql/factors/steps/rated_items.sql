{#
summary = "What each user has rated, trusted or not, in a form that a view can look into with no join."
materialized = "table"
needs = ["factors"]
key = ["user_id"]

[columns]
user_id = "The user."
item_keys = "The numbers of their items."
sieve = "A bit is set for the remainder of each number, which rules out most other items at once."
#}
select
    rated.user_id,
    list_sort(list(items.item_key)) as item_keys,
    bitstring_agg({{ sieve_place("items.item_key") }}, 0, {{ sieve_bits() | int - 1 }}) as sieve
from {{ ref("ratings") }} as rated
inner join {{ ref("item_keys") }} as items on rated.item_id = items.item_id
group by rated.user_id
order by rated.user_id
