{#
summary = """For an active user, the sum of the item_votes for each item that may be listed, and the liked item that \
adds most, if any."""
parameters = ["weights", "item"]
#}
with summed as (
    select
        active_user,
        {{ item }},
        sum(cast(billionths as double)) as billionths,
        max(({{ with_key("billionths", "because_key") }}) * cast(is_liked as bigint)) as strongest
    from {{ ref("item_votes", weights=weights, item=item) }}
    group by {{ item }}, active_user
)

select
    summed.active_user,
    summed.{{ item }},
    summed.billionths + popular.bonus as billionths,
    case when summed.strongest > 0 then {{ key_of("summed.strongest") }} end as because_key
from summed
inner join {{ offered() }} as popular on summed.{{ item }} = popular.{{ item }}
