{#
summary = "The fields of each JSON record, as text. `pointers` has the place of each column."
parameters = ["records", "pointers"]
#}
with extracted as (
    select
        line,
        text,
        case
            when starts_with(text, '{') or starts_with(ltrim(text, ' ' || chr(9)), '{')
                then try(json_extract_string(text, {{ literal(pointers.values() | list) }}))
        end as fields
    from {{ records }}
    where regexp_matches(text, '\S')
),

checked as (
    select
        line,
        case
            when fields is null then 'the record is not a JSON object'
            {% for column, pointer in pointers.items() -%}
                {% if column.endswith("_id") -%}
                    when
                        left(fields[{{ loop.index }}], 1) in ('{', '[')
                        and json_type(text, {{ literal(pointer) }}) <> 'VARCHAR'
                        then 'an id is a list or an object, not text or a number'
                {%- endif %}
            {% endfor %}
        end as problem,
        fields
    from extracted
)

-- A nested id may hold a name, so a record with a problem gives no fields.
select
    line,
    problem,
    {% for column in pointers -%}
        case when problem is null then fields[{{ loop.index }}] end as {{ column }},
    {% endfor %}
from checked
