{#
summary = "What `predict` prints for a visitor."
materialized = "inline"
visitor = true
#}
select
    estimates.item_id,
    {% if title %}items.{{ identifier(title) }} as title,{% endif %}
    estimates.* exclude (user_id, item_id)  -- noqa: RF02
from {{ ref("estimates_" ~ settings.method) }} as estimates
inner join {{ ref("items") }} as items on estimates.item_id = items.item_id
where estimates.item_id = {{ literal(item_id) }}
