{#
summary = """What `export` writes of a `relation`. It leaves out because_item_id, which tells what a user liked. \
`guard` has the patterns of text that must not become a formula."""
materialized = "inline"
#}
{%- macro cell(column, type) -%}
    {%- if guard and type == "varchar" -%}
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
{%- set owner, owner_type = {"recommendations": ("user_id", user_type), "similar_items": ("item_id", item_type)}.get(
    relation, (none, none)
) %}
{%- set listed, measure = ("other_item_id", "similarity") if relation == "similar_items" else ("item_id", "score") %}
select
    {% if owner %}{{ cell("entries." ~ owner, owner_type) }} as {{ owner }},{% endif %}
    entries.rank,
    {{ cell("entries." ~ listed, item_type) }} as {{ listed }},
    {% if title %}{{ cell("cast(items." ~ identifier(title) ~ " as varchar)", "varchar") }} as title,{% endif %}
    entries.{{ measure }},
    {% if relation == "recommendations" %}entries.is_fallback{% endif %}
from {{ ref(relation) }} as entries
inner join {{ ref("items") }} as items on entries.{{ listed }} = items.item_id
order by {% if owner %}entries.{{ owner }}, {% endif %}entries.rank
