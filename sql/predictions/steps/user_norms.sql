{#
summary = "The denominator of each user's cosine on residuals."
materialized = "table"
key = ["user_key"]

[columns]
user_key = "The user's number."
norm = "The damped length of their weighted residuals."
#}
select
    rated.user_key,
    {{ residual_norm("rated") }} as norm
from {{ ref("keyed_ratings") }} as rated
group by rated.user_key
