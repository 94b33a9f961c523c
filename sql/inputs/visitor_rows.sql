{#
summary = "A visitor's ratings or events as read: all rows, or those with this `user_id`. Of two ratings the later wins."
parameters = ["checked", "user_id"]
#}
select
    cast(item_id as varchar) as item_id,
    rating,
    event,
    quantity
from {{ checked }}
where
    problem is null and omission is null
    {% if user_id is not none %}and cast(user_id as varchar) = {{ literal(user_id) }}{% endif %}
order by file_number, line
