{#
summary = "The list for an unknown user: available items, by how many people have taken to them of late."
materialized = "view"
needs = ["times"]
key = ["rank"]

[columns]
rank = "The item's place, from 1."
item_id = "The item."
score = "The item's new likings, those of guests too, each halved for every twelfth of the data's median age."
#}
{{ inline("ranked_items", listing="trending") }}
