{#
summary = """The known users, with empty rows between them. DuckDB gives a table one thread for each 122,880 rows, \
so a view that starts from this one shares the users out among threads."""
materialized = "table"
needs = ["factors"]

[columns]
user_id = "The user, or NULL."
#}
{#- A thread for each 2 million predictions, and 8 at most. -#}
{%- set n_threads = [8, sizes.n_users * sizes.n_items // 2000000] | min %}
select case when gaps.place = 0 then users.user_id end as user_id
from {{ ref("user_keys") }} as users
cross join range({{ [1, n_threads * 122880 // sizes.n_users] | max }}) as gaps (place)
order by users.user_key, gaps.place
