{#
summary = "A number that changes with any of the `ratings`, whatever their order."
parameters = ["ratings"]
#}
select cast(sum(hash(hash(user_id, item_id, rating, helpful_votes, total_votes, rated_at))) as varchar) as checksum
from {{ ratings }}
