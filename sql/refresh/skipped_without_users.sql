{#
summary = "The `skipped` rows that do not mention the `users`, without the names of their `own_files`."
parameters = ["skipped", "ratings", "users", "own_files"]
#}
select * replace (case when not list_contains({{ literal(own_files) }}, file) then file end as file)
from {{ skipped }}
where
    not {{ is_among("user_id", users) }}
    -- In a bad row, the user's id may have slipped into the item's column.
    and not (
        {{ is_among("item_id", users) }}
        and item_id not in (select coalesce(cast(known.item_id as varchar), '') from {{ ratings }} as known)
    )
