{#
summary = "The `cells` of a reader, with the `constants` that the file's path gives, and NULL for `absent` columns."
parameters = ["cells", "constants", "absent"]
#}
select
    *,
    {% for column, value in constants.items() -%}
        cast({{ literal(value) }} as varchar) as {{ column }},
    {% endfor -%}
    {% for column in absent -%}
        cast(null as varchar) as {{ column }},
    {% endfor %}
from {{ cells }}
