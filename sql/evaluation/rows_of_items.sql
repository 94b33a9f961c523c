{#
summary = "The `rows` of these `items` if they are `held_out`, or else those of all others."
parameters = ["rows", "items", "held_out"]
#}
select * from {{ rows }}
where item_id {{ "in" if held_out else "not in" }} (select chosen.item_id from {{ items }} as chosen)
