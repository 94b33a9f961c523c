{#
summary = "Every user in ratings, trusted or not."
materialized = "table"
key = ["user_id"]

[columns]
user_id = "The user."
n_ratings = "Ratings that the user gave."
mean_rating = "The plain mean of those ratings."
reputation = """The mean trust that others place in the user at one hop; NULL if nobody does. \
In a large model, the others are a fixed sample."""
risk = """From 0 to 1: how much the user looks like a fake reviewer. It ranks users, and is no probability. \
From 0.5 they are in suspicious_users."""
#}
select
    counts.*,
    reputations.reputation,
    risks.risk
from {{ ref("user_counts") }} as counts
inner join {{ ref("user_keys") }} as known on counts.user_id = known.user_id
inner join {{ ref("user_risks") }} as risks on counts.user_id = risks.user_id
left join {{ ref("reputations") }} as reputations on known.user_key = reputations.user_key
order by counts.user_id
