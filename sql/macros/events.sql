{% macro event_columns() %}user_id, item_id, event, quantity, basket_id, occurred_at{% endmacro %}

{% macro event_type(event) %}lower(trim({{ event }})){% endmacro %}

{# Whether two rows are the same event, whatever the types of their ids. #}
{% macro same_event(this, other) -%}
    {% for id in ["user_id", "item_id"] -%}
        cast({{ this }}.{{ id }} as varchar) is not distinct from cast({{ other }}.{{ id }} as varchar) and
    {% endfor -%}
    {% for column in ["event", "quantity", "basket_id", "occurred_at"] -%}
        {{ this }}.{{ column }} is not distinct from {{ other }}.{{ column }}{{ " and" if not loop.last }}
    {% endfor -%}
{%- endmacro %}

{# What one row of weighted_events adds to a user's interest in an item: a hundred units count as ten. #}
{% macro event_strength() %}case when quantity > 0 then weight * sqrt(quantity) else 0 end{% endmacro %}

{% macro units_bought() %}case when is_purchase and quantity > 0 then quantity else 0 end{% endmacro %}

{% macro units_returned() %}case when quantity < 0 then -quantity else 0 end{% endmacro %}

{# The share of a pair's purchases that was not returned. #}
{% macro kept_share(pair) -%}
    case
        when {{ pair }}.returned = 0 then 1
        when {{ pair }}.returned < {{ pair }}.bought - {{ epsilon() }} then 1 - {{ pair }}.returned / {{ pair }}.bought
        else 0
    end
{%- endmacro %}

{# From 0 toward 1, with diminishing returns: one purchase gives two thirds. #}
{% macro saturated(strength) %}(1 - 1 / (1 + 2 * {{ strength }})){% endmacro %}

{% macro event_liking(pair) -%}
    {{ saturated(pair ~ ".strength * " ~ kept_share(pair)) }}
{%- endmacro %}

{# The fewest baskets that two items must share to be bought together. #}
{% macro fewest_baskets() %}3{% endmacro %}
