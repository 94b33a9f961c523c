{#
summary = "What `predict` prints for METHOD: the requested pairs in their order."
materialized = "inline"
#}
with rated as (
    select pairs.*
    from {{ ref("rated_pairs", user="user_key") }} as pairs
    semi join {{ ref("targets") }} as targets on pairs.user_key = targets.user_key and pairs.item_key = targets.item_key
)

select
    cast(scored.user_id as {{ user_type }}) as user_id,
    cast(scored.item_id as {{ item_type }}) as item_id,
    {% if title %}items.{{ identifier(title) }} as title,{% endif %}
    scored.prediction,
    scored.support,
    scored.is_fallback,
    rated.user_key is not null as is_rated
from {{ ref("scored_" ~ method.name) }} as scored
left join {{ ref("_item_profiles") }} as item_profiles on scored.item_key = item_profiles.item_key
left join rated on scored.user_key = rated.user_key and scored.item_key = rated.item_key
left join {{ ref("items") }} as items on item_profiles.item_id = items.item_id
order by scored.file_number, scored.line
