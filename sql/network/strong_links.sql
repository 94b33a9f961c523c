{#
summary = "The few users whom each user trusts most and does not disagree with. Trust travels only along these."
materialized = "scratch"
blocks = "user"
#}
select
    user_key,
    other_user_key,
    trust
from {{ ref("trust_pairs", rated_pairs=ref("user_pairs"), direct_only=true) }}
where trust > {{ epsilon() }} and coalesce(similarity > {{ epsilon() }}, is_stated)
qualify row_number() over (partition by user_key order by {{ rank_key("trust", "other_user_key") }} desc) <= 15
