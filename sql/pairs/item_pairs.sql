{#
summary = "Statistics of item pairs in both directions. If they are not stored, only `ratings` go into them."
materialized = "inline"
#}
{% if shape.stores_item_pairs -%}
    {{ both_directions(ref("_item_pairs"), "item", negated=["difference", "like_difference", "dislike_difference"]) }}
{%- else -%}
    select * from {{ ref("rating_pairs_of_items", half=false, ratings=ratings | default("ratings_by_item")) }}
{%- endif %}
