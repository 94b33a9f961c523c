{#
summary = "The fields with these `prefixes` of each SNAP record, which starts at a line with the `opening` one."
parameters = ["records", "opening", "prefixes"]
#}
{%- set keys = ([opening] + prefixes.values() | list) | unique | list %}
with fields as (
    select
        line,
        split_part(text, ':', 1) || ':' as prefix,
        trim(substr(text, instr(text, ':') + 1)) as value
    from {{ records }}
    where
        {% for key in keys -%}
            {{ "or " if not loop.first }}starts_with(text, {{ literal(key) }})
        {% endfor %}
),

grouped as (
    select
        *,
        sum(cast(prefix = {{ literal(opening) }} as integer)) over (order by line rows unbounded preceding) as record
    from fields
)

select
    min(line) as line,
    case
        {% for key in keys -%}
            when count(*) filter (where prefix = {{ literal(key) }}) > 1 then 'the record has a field twice'
        {% endfor %}
    end as problem,
    {% for column, prefix in prefixes.items() -%}
        min(value) filter (where prefix = {{ literal(prefix) }}) as {{ column }},
    {% endfor %}
from grouped
group by record
