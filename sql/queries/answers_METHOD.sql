{#
summary = "What `predict` prints for METHOD: the requested pairs in their order."
materialized = "inline"
#}
select
    cast(scored.user_id as {{ user_type }}) as user_id,
    cast(scored.item_id as {{ item_type }}) as item_id,
    {% if title %}items.{{ identifier(title) }} as title,{% endif %}
    scored.prediction,
    scored.support,
    scored.is_fallback,
    rated.rating is not null as is_rated
from {{ ref("scored_" ~ method.name) }} as scored
left join {{ ref("_user_profiles") }} as user_profiles on scored.user_key = user_profiles.user_key
left join {{ ref("_item_profiles") }} as item_profiles on scored.item_key = item_profiles.item_key
left join {{ ref("ratings") }} as rated
    on user_profiles.user_id = rated.user_id and item_profiles.item_id = rated.item_id
left join {{ ref("items") }} as items on item_profiles.item_id = items.item_id
order by scored.file_number, scored.line
