{#
summary = "Every user in ratings, trusted or not."
materialized = "table"
key = ["user_id"]

[columns]
user_id = "The user."
n_ratings = "Ratings that the user gave."
mean_rating = "The plain mean of those ratings."
#}
select
    user_id,
    count(*) as n_ratings,
    avg(rating) as mean_rating
from {{ ref("ratings") }}
group by user_id
order by user_id
