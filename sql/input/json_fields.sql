{#
summary = "The fields at `pointers` of each JSON record, as text."
materialized = "inline"
#}
with extracted as (
    select
        line,
        case
            when starts_with(ltrim(text), '{') and json_valid(text)
                then json_extract_string(text, {{ literal(pointers) }})
        end as fields
    from {{ ref("records") }}
    where regexp_matches(text, '\S')
)

select
    line,
    case when fields is null then 'the record is not a JSON object' end as problem,
    {% for _ in pointers %}fields[{{ loop.index }}] as field_{{ loop.index }}, {% endfor %}
from extracted
