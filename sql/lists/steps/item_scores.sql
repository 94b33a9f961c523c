{#
summary = """For an active user, the score of each item that something they like points to, and the like that \
points most. The `weights` name that item in the column `other_` and `item`: its key, or its id."""
parameters = ["weights", "item"]
#}
with summed as (
    select
        liked.active_user,
        weights.other_{{ item }} as {{ item }},
        -- Thousandths times millionths: whole numbers, which add up exactly in any order.
        sum(cast(liked.thousandths * weights.weight as double)) as billionths,
        max({{ with_key("liked.thousandths * weights.weight", "liked.item_key") }}) as strongest
    from {{ weights }} as weights
    inner join {{ ref("active_histories") }} as liked on weights.item_key = liked.item_key
    group by weights.other_{{ item }}, liked.active_user
)

select
    summed.active_user,
    summed.{{ item }},
    summed.billionths + popular.bonus as billionths,
    {{ key_of("summed.strongest") }} as because_key
from summed
inner join {{ ref("popularity") }} as popular on summed.{{ item }} = popular.{{ item }}
