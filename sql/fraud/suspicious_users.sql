{#
summary = """Users who look like fake reviewers. A flag is a lead, not proof, \
and their ratings count unless the model was built with --exclude-suspicious."""
materialized = "table"
key = ["user_id"]

[columns]
user_id = "The user."
score = "The points of their signs of fraud, each 0.25 to 1. Users with at least 1 point are listed."
reason = "The signs, in words."
#}
with signs as (
    select * from {{ ref("odd_profiles") }}
    union all
    select
        *,
        5 as sign_number
    from {{ ref("bursts") }}
    union all
    select
        *,
        6 as sign_number
    from {{ ref("campaigns") }}
)

select
    user_id,
    cast(sum(points) as double) as score,
    string_agg(reason, '; ' order by sign_number) as reason
from signs
group by user_id
having sum(points) >= {{ points("decisive") }}
order by score desc, user_id asc
