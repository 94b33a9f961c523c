{#
summary = "The similarity of some `pairs` of items, from their overlaps."
parameters = ["pairs"]
#}
select
    pairs.item_key,
    pairs.other_item_key,
    round(pairs.overlap / (these.length * others.length), 9) as similarity
from {{ pairs }} as pairs
inner join {{ ref("item_totals") }} as these on pairs.item_key = these.item_key
inner join {{ ref("item_totals") }} as others on pairs.other_item_key = others.item_key
