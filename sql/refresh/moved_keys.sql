{#
summary = "The previous and the new key of each user or item (`side`) of the previous model. Those who left get negative ones."
materialized = "inline"
#}
select
    old.{{ side }}_key as old_key,
    coalesce(new.{{ side }}_key, -1 - old.{{ side }}_key) as new_key
from {{ ref("previous__" ~ side ~ "_profiles") }} as old
left join {{ ref("_" ~ side ~ "_profiles") }} as new on old.{{ side }}_id = new.{{ side }}_id
