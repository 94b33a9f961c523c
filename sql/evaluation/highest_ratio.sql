{#
summary = "The highest trust ratio in training; NULL if nobody voted."
materialized = "inline"
#}
select max(trust_ratio) as trust_ratio from {{ ref("trusted_ratings") }}
