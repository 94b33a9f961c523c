{# Each item's share of the model is fitted on this many neighbours. #}
{% macro n_neighbors() %}50{% endmacro %}

{# The ridge penalty: the squared taste of 100 typical top ratings. #}
{% macro taste_penalty() %}1e6{% endmacro %}
