{#
summary = "The few users whom each user trusts most and does not disagree with. Trust travels only along these."
materialized = "scratch"
scope = "block"
blocks = "user_blocks"
#}
{#- With this bound, the work of a hop grows with the users, not with their pairs. -#}
{%- set links_per_user = 15 %}
select
    active_user as user_key,
    other_user_key,
    trust
from {{ ref("trust_pairs", inferred=ref("user_pairs", statistics=["similarity", "trust"]), hops=1) }}
where trust > {{ epsilon() }} and coalesce(similarity > {{ epsilon() }}, is_stated)
qualify
    row_number() over (partition by active_user order by {{ rank_key("trust", "other_user_key") }} desc)
    <= {{ links_per_user }}
