{#
summary = "What `similar` prints of these `pairs`: similar_items or bought_together."
parameters = ["pairs", "item_id", "n", "shown"]
#}
select
    alike.rank,
    alike.other_item_id,
    {% for name, label in shown.items() %}items.{{ identifier(name) }} as {{ identifier(label) }}, {% endfor %}
    alike.* exclude (item_id, rank, other_item_id)  -- noqa: RF02
from {{ ref(pairs) }} as alike
inner join {{ ref("items") }} as items on alike.other_item_id = items.item_id
where alike.item_id = {{ literal(item_id) }} and alike.rank <= {{ n }}
order by alike.rank
