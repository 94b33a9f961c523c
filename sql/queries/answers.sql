{#
summary = "What `predict` prints for a `method`: the requested pairs in their order."
parameters = ["method", "user_type", "item_type"]
scope = "block"
#}
with rated as (
    select pairs.*
    from {{ ref("rated_pairs") }} as pairs
    semi join {{ ref("targets") }} as targets
        on pairs.active_user = targets.user_key and pairs.item_key = targets.item_key
)

select
    cast(scored.user_id as {{ user_type }}) as user_id,
    cast(scored.item_id as {{ item_type }}) as item_id,
    {% if dataset.title %}items.{{ identifier(dataset.title) }} as title,{% endif %}
    scored.prediction,
    scored.support,
    scored.is_fallback,
    rated.active_user is not null as is_rated
from {{ ref("predicted_requests", method=method) }} as scored
left join {{ ref("item_keys") }} as item_keys on scored.item_key = item_keys.item_key
left join rated on scored.user_key = rated.active_user and scored.item_key = rated.item_key
left join {{ ref("items") }} as items on item_keys.item_id = items.item_id
order by scored.file_number, scored.line
