{#
summary = "The fields with these `prefixes` of each SNAP record, which starts at a line with the `opening` one."
materialized = "inline"
#}
{%- set keys = ([opening] + prefixes) | unique | list %}
with fields as (
    select
        line,
        split_part(text, ':', 1) || ':' as prefix,
        trim(substr(text, instr(text, ':') + 1)) as value
    from {{ ref("records") }}
    where {% for key in keys %}starts_with(text, {{ literal(key) }}){{ " or " if not loop.last }}{% endfor %}
),

grouped as (
    select
        *,
        count(*) filter (where prefix = {{ literal(opening) }}) over (order by line) as record
    from fields
)

select
    min(line) as line,
    case
        when {% for key in keys %}count(*) filter (where prefix = {{ literal(key) }}) > 1 or {% endfor %}false
            then 'the record has a field twice'
    end as problem,
    {% for prefix in prefixes -%}
        min(value) filter (where prefix = {{ literal(prefix) }}) as field_{{ loop.index }},
    {% endfor %}
from grouped
group by record
