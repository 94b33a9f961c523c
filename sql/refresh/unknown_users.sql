{#
summary = "Those of the `users` whom none of the `places`, each a table and a column, holds."
parameters = ["users", "places"]
#}
select user_id from {{ users }}
{% for table, column in places -%}
    except
    select cast({{ column }} as varchar) as user_id from {{ table }}
{% endfor %}
order by user_id
