{#
summary = "The fields at `pointers` of each JSON record, as text. The first `n_ids` are ids."
parameters = ["records", "pointers", "n_ids"]
#}
with extracted as (
    select
        line,
        text,
        case
            when starts_with(ltrim(text), '{') and json_valid(text)
                then json_extract_string(text, {{ literal(pointers) }})
        end as fields
    from {{ records }}
    where regexp_matches(text, '\S')
),

checked as (
    select
        line,
        case
            when fields is null then 'the record is not a JSON object'
            {% for pointer in pointers[:n_ids] -%}
                when
                    left(fields[{{ loop.index }}], 1) in ('{', '[')
                    and json_type(text, {{ literal(pointer) }}) <> 'VARCHAR'
                    then 'an id is a list or an object, not text or a number'
            {% endfor %}
        end as problem,
        fields
    from extracted
)

-- A nested id may hold a name, so a record with a problem gives no fields.
select
    line,
    problem,
    {% for _ in pointers -%}
        case when problem is null then fields[{{ loop.index }}] end as field_{{ loop.index }},
    {% endfor %}
from checked
