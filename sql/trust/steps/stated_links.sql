{#
summary = "The links of --network between known users."
materialized = "table"
optional = true
key = ["user_key", "other_user_key"]

[columns]
user_id = "The id of the user who trusts."
user_key = "That user's number."
other_user_key = "The number of the user who is trusted."
trust = "How much, from 0 to 1."
#}
select
    trusters.user_id,
    trusters.user_key,
    trustees.user_key as other_user_key,
    stated.trust
from {{ ref("stated_trust") }} as stated
inner join {{ ref("user_keys") }} as trusters on stated.truster = cast(trusters.user_id as varchar)
inner join {{ ref("user_keys") }} as trustees on stated.trustee = cast(trustees.user_id as varchar)
order by trusters.user_key
