{#
summary = "The profiles of the users being predicted for: a visitor, or anyone."
materialized = "inline"
#}
{% if visitor -%}
    select
        -1 as user_id,
        -1 as user_key,
        {{ user_bias() }} as bias,
        count(*) as weight,
        avg(rated.rating) as mean
    from {{ ref("visitor_ratings") }} as rated
    inner join {{ ref("_item_profiles") }} as item_biases on rated.item_key = item_biases.item_key
    cross join {{ ref("_overall") }} as overall
{%- else -%}
    select * from {{ ref("_user_profiles") }}
{%- endif %}
