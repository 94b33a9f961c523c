{#
summary = "Available items, by how much they are liked in all. With no times, it is the list for an unknown user."
materialized = "view"
key = ["rank"]

[columns]
rank = "The item's place, from 1."
item_id = "The item."
score = "From -1 to 0: the item's sum of likings as a share of the highest, less 1."
#}
{{ inline("ranked_items", listing="popular") }}
