{#
summary = "The `rows` that have none of the `users` in any of these `columns`."
parameters = ["rows", "columns", "users"]
#}
select * from {{ rows }}
where
    {% for column in columns -%}
        {{ "and " if not loop.first }}not {{ is_among(column, users) }}
    {% endfor %}
