{#
summary = """A cell of `column` that is filled, not `ignored`, and not in this `form`: text with no point, \
a whole number with or without zero decimals, or a truth value."""
parameters = ["cells", "column", "form", "ignored"]
#}
select {{ column }} from {{ cells }}
where
    {% if form == "no point" -%}
        contains({{ column }}, '.')
    {%- elif form == "whole number" -%}
        not regexp_full_match({{ column }}, '(0|-?[1-9][0-9]*)(\.0+)?|\\N|')
        and not list_contains({{ literal(ignored) }}, {{ column }})
    {%- else -%}
        {{ as_thumb(column) }} is null and not {{ is_blank_text(column) }}
    {%- endif %}
limit 1  -- noqa: AM09
