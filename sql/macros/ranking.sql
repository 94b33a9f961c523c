{# Each item's share of the model is fitted on this many neighbours. #}
{% macro n_neighbors() %}50{% endmacro %}

{# The ridge penalty: the squared taste of 100 typical top ratings. #}
{% macro taste_penalty() %}1e6{% endmacro %}

{# The length of an item's tastes, as if it had 10 more top ratings. #}
{% macro taste_length(total_taste) %}sqrt({{ total_taste }} + 1e5){% endmacro %}
