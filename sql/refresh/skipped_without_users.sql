{#
summary = "The `skipped` rows that do not mention the `users` of these `tables`, without the names of their `own_files`."
parameters = ["skipped", "tables", "users", "own_files"]
#}
select * replace (case when not list_contains({{ literal(own_files) }}, file) then file end as file)
from {{ skipped }}
where
    not {{ is_among("user_id", users) }}
    -- In a bad row, the user's id may have slipped into the item's column.
    and not (
        {{ is_among("item_id", users) }}
        {% for table in tables -%}
            and item_id not in (select coalesce(cast(known.item_id as varchar), '') from {{ table }} as known)
        {% endfor %}
    )
