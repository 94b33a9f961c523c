{# Each item's weights are fitted on this many neighbours. #}
{% macro n_neighbors() %}50{% endmacro %}

{# A top rating's preference. Preferences are whole numbers, which add up exactly in any order. #}
{% macro top_preference() %}100{% endmacro %}

{# The ridge penalty: the squared preferences of 100 top ratings. #}
{% macro ridge_penalty() %}{{ 100.0 * (top_preference() | int) ** 2 }}{% endmacro %}

{# The length of an item's preferences, as if it had 10 more top ratings, which damps a cosine on few. #}
{% macro damped_length(sum_of_squares) -%}
    sqrt({{ sum_of_squares }} + {{ 10.0 * (top_preference() | int) ** 2 }})
{%- endmacro %}

{# From 0 to 1 along `ramp`, the row of liking_ramp, times the rating's weight. #}
{% macro liking(rated, ramp) -%}
    {{ rated }}.weight
    * greatest(0, least(1, ({{ rated }}.rating - {{ ramp }}.bottom) / ({{ ramp }}.top - {{ ramp }}.bottom)))
{%- endmacro %}

{# A liking as a whole number, so that scores add up exactly. #}
{% macro thousandths(liking) -%}
    cast(greatest(1, {{ whole("1000 * " ~ liking) }}) as bigint)
{%- endmacro %}
