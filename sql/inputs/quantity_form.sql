{#
summary = """Whether quantities that are text have a decimal comma, and one such as 1.200 if nothing tells whether its \
point groups thousands."""
parameters = ["cells"]
#}
{#- A mark is a decimal one if it stands where it cannot group thousands, or in every value. -#}
{%- macro is_decimal(mark) -%}
    bool_or(regexp_matches(quantity, '(^-?0|[0-9]{4})[{{ mark }}]|[{{ mark }}]([0-9]{1,2}|[0-9]{4,})$'))
    or bool_and(regexp_matches(quantity, '[{{ mark }}][0-9]+$'))
{%- endmacro %}
select
    coalesce(({{ is_decimal(",") }}) and not ({{ is_decimal(".") }}), false) as has_decimal_comma,
    case
        when not ({{ is_decimal(",") }} or {{ is_decimal(".") }})
            then min(quantity) filter (where regexp_full_match(quantity, '-?[0-9]{1,3}[.][0-9]{3}'))
    end as unclear_quantity
from {{ cells }}
where not {{ is_blank_text("quantity") }}
