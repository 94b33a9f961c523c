{#
summary = "One row of NULLs, which gives their types to the columns of the views that are computed on demand."
materialized = "table"
#}
select
    max(users.user_id) as user_id,
    max(users.user_id) as other_user_id,
    max(items.item_id) as item_id,
    max(items.item_id) as because_item_id,
    {% for type, columns in {
        "double": ["prediction", "support", "score", "contribution", "pearson", "cosine", "trust"],
        "boolean": ["is_fallback", "is_rated", "is_stated"],
        "varchar": ["source_kind", "source_id"],
        "bigint": ["n_items"],
        "integer": ["hops"],
    }.items() %}{% for column in columns %}
        cast(null as {{ type }}) as {{ column }},
    {% endfor %}{% endfor %}
from {{ ref("user_keys") }} as users
cross join {{ ref("item_keys") }} as items
where false
