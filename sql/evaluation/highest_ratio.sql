{#
summary = "The highest trust ratio in training; NULL if nobody voted."
#}
select max(trust_ratio) as trust_ratio from {{ ref("trusted_ratings") }}
