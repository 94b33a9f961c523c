{#
summary = "Statistics of user pairs in both directions."
materialized = "inline"
#}
{% if block and shape.stores_user_pairs -%}
    {{ both_directions(ref("stored_user_pairs"), "user", negated=["deviation"], swapped=["trust", "trust_back"]) }}
{%- else -%}
    select * from {{ ref("rating_pairs_of_users", half=false) }}
{%- endif %}
