{#
summary = "One pair to predict, in the form of pair_rows."
parameters = ["user_id", "item_id"]
#}
select
    0 as file_number,
    1 as line,
    {{ literal(user_id) }} as user_id,
    {{ literal(item_id) }} as item_id
