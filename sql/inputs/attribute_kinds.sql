{#
summary = "The type that all the values of each text column of --items fit."
parameters = ["checked", "text_columns"]
#}
select
    {% for column in text_columns -%}
        case
            {% for kind in ["bigint", "double", "boolean", "date", "float[]"] -%}
                when bool_and({{ as_kind(column, kind) }} is not null) filter (where {{ has_value(column) }})
                    then '{{ kind }}'
            {% endfor -%}
            else 'varchar'
        end as {{ column }},
    {% endfor -%}
    count(*) as n_rows
from {{ checked }}
where problem is null
