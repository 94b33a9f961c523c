{#
summary = "For an active user, the score of each item that something they like points to, and the like that points most."
#}
with summed as (
    select
        liked.active_user,
        weights.other_item_key as item_key,
        -- Thousandths times millionths: whole numbers, which add up exactly in any order.
        sum(cast(liked.thousandths * weights.weight as double)) as billionths,
        max({{ with_key("liked.thousandths * weights.weight", "liked.item_key") }}) as strongest
    from {{ ref("item_weights") }} as weights
    inner join {{ ref("active_histories") }} as liked on weights.item_key = liked.item_key
    group by liked.active_user, weights.other_item_key
)

select
    summed.active_user,
    summed.item_key,
    summed.billionths + popular.bonus as billionths,
    {{ key_of("summed.strongest") }} as because_key
from summed
inner join {{ ref("popularity") }} as popular on summed.item_key = popular.item_key
