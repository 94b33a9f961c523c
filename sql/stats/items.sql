{#
summary = "Every item in ratings, trusted or not."
materialized = "table"
key = ["item_id"]

[columns]
item_id = "The item."
n_ratings = "Ratings that the item received."
mean_rating = "The plain mean of those ratings."
#}
select * from {{ ref("item_counts") }}
order by item_id
