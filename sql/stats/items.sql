{#
summary = "Every item in ratings, trusted or not."
materialized = "table"
key = ["item_id"]

[columns]
item_id = "The item."
n_ratings = "Ratings that the item received."
mean_rating = "The plain mean of those ratings."
#}
select
    item_id,
    count(*) as n_ratings,
    avg(rating) as mean_rating
from {{ ref("ratings") }}
group by item_id
order by item_id
