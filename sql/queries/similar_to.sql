{#
summary = "What `similar` prints."
parameters = ["item_id", "n", "shown"]
#}
select
    alike.rank,
    alike.other_item_id,
    {% for name, label in shown.items() %}items.{{ identifier(name) }} as {{ identifier(label) }}, {% endfor %}
    alike.similarity
from {{ ref("similar_items") }} as alike
inner join {{ ref("items") }} as items on alike.other_item_id = items.item_id
where alike.item_id = {{ literal(item_id) }} and alike.rank <= {{ n }}
order by alike.rank
