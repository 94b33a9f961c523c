{#
summary = """What each item in an active user's history adds to the score of each item that it points to. The `weights` \
name that item in the column `other_` and `item`: its key, or its id."""
parameters = ["weights", "item"]
#}
select
    own.active_user,
    weights.other_{{ item }} as {{ item }},
    own.item_key as because_key,
    own.is_liked,
    -- Thousandths times millionths: whole numbers, which add up exactly in any order.
    own.thousandths * weights.weight as billionths
from {{ weights }} as weights
inner join {{ ref("active_histories") }} as own on weights.item_key = own.item_key
