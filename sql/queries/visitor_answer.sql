{#
summary = "What `predict` prints for a visitor."
scope = "visitor"
parameters = ["method", "item_id"]
#}
select
    predicted.item_id,
    {% if dataset.title %}items.{{ identifier(dataset.title) }} as title,{% endif %}
    predicted.* exclude (user_id, item_id)  -- noqa: RF02
from {{ ref("method_predictions", method=method) }} as predicted
inner join {{ ref("items") }} as items on predicted.item_id = items.item_id
where predicted.item_id = {{ literal(item_id) }}
