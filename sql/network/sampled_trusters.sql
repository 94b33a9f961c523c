{#
summary = "The users whose trust makes up reputations: all, or a fixed sample where all pairs would take long."
materialized = "scratch"
#}
select profiles.user_key
from {{ ref("_user_profiles") }} as profiles
left join {{ ref("pair_work", side="user", every=true) }} as pair_work on profiles.user_key = pair_work.own_key
qualify
    sum(coalesce(pair_work.cost, 0)) over (order by {{ draw("trusters", "profiles.user_id") }})
    <= {{ [30000000, 20 * shape.n_trusted] | max }}
