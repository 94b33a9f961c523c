{#
summary = "The ratings as read: the latest one for each user and item."
materialized = "table"
needs = ["ratings"]
key = ["user_id", "item_id"]

[columns]
user_id = "Who rated."
item_id = "What was rated."
rating = "The rating as given."
helpful_votes = "Readers who found the review helpful; NULL if unknown."
total_votes = "Readers who voted on the review; NULL if unknown."
rated_at = "When it was rated, in UTC if the input had a time zone; NULL if unknown or unclear."
#}
select {{ rating_columns("rated") }}
from {{ dataset.ratings }} as rated
order by rated.user_id, rated.item_id
