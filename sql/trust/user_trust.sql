{#
summary = "How far one user can rely on another's ratings (Kumar eq. 2-4)."
materialized = "view"
key = ["user_id", "other_user_id"]
needs_filter = ["user_id"]

[columns]
user_id = "The user who trusts."
other_user_id = "The user who is trusted."
trust = "From 0 to 1: as stated, or else inferred from the items that both rated, or else passed on by others."
hops = "1 for stated and inferred trust; the length of the path for trust passed on."
is_stated = "True if the trust comes from --network."
#}
{%- set inferred = ref("user_pairs", statistics=["similarity", "trust"]) %}
select
    pairs.active_user as user_id,
    others.user_id as other_user_id,
    pairs.trust,
    pairs.hops,
    pairs.is_stated
from {{ ref("trust_pairs", inferred=inferred, hops=settings.hops) }} as pairs
inner join {{ ref("user_keys") }} as others on pairs.other_user_key = others.user_key
