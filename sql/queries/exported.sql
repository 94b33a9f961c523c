{#
summary = """What `export` writes of some `rows`: their `columns`, with the title of the `listed` item. \
`guard` has the patterns of text that must not become a formula."""
parameters = ["rows", "columns", "listed", "guard"]
#}
{%- macro cell(column, is_text) -%}
    {%- if guard and is_text -%}
        case
            when
                regexp_matches({{ column }}, {{ literal(guard.formula) }})
                and not regexp_full_match({{ column }}, {{ literal(guard.number) }})
                then '''' || {{ column }}
            else {{ column }}
        end
    {%- else -%}
        {{ column }}
    {%- endif -%}
{%- endmacro %}
select
    {% for column, is_text in columns.items() -%}
        {{ cell("entries." ~ column, is_text) }} as {{ column }},
        {% if column == listed and dataset.title -%}
            {{ cell("cast(items." ~ identifier(dataset.title) ~ " as varchar)", true) }} as title,
        {%- endif %}
    {% endfor %}
from {{ rows }} as entries
inner join {{ ref("items") }} as items on entries.{{ listed }} = items.item_id
order by entries.{{ columns | first }}, entries.rank
