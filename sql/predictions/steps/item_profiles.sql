{#
summary = "Each known item's key and its part of the baseline."
materialized = "table"
key = ["item_id"]

[columns]
item_id = "The item."
item_key = "The item's number."
bias = "How far above the overall mean it is rated, allowing for who rated it."
weight = "The sum of its trusted ratings' weights."
#}
{#- Item and user biases are fitted in turn, each on what the other leaves. -#}
{%- set rounds, damping = 3, 10 %}
{%- macro item_biases(user_biases) -%}
    select
        rated.item_key,
        {{ damped_mean("rated.rating - overall.mean" ~ (" - user_biases.bias" if user_biases else ""), damping) }}
            as bias,
        sum(rated.weight) as weight
    from {{ ref("centered_ratings") }} as rated
    cross join {{ ref("overall") }} as overall
    {% if user_biases -%}
        inner join {{ user_biases }} as user_biases on rated.user_key = user_biases.user_key
    {%- endif %}
    group by rated.item_key
{%- endmacro %}
with
{% for round in range(1, rounds) -%}
    items_{{ round }} as (
        {{ item_biases("users_" ~ (round - 1) if round > 1 else none) }}
    ),

    users_{{ round }} as (
        select
            rated.user_key,
            {{ user_bias() }} as bias
        from {{ ref("centered_ratings") }} as rated
        cross join {{ ref("overall") }} as overall
        inner join items_{{ round }} as item_biases on rated.item_key = item_biases.item_key
        group by rated.user_key
    ),
{% endfor %}

fitted as (
    {{ item_biases("users_" ~ (rounds - 1)) }}
)

select
    item_keys.item_id,
    item_keys.item_key,
    coalesce(fitted.bias, 0) as bias,
    coalesce(fitted.weight, 0) as weight
from {{ ref("item_keys") }} as item_keys
left join fitted on item_keys.item_key = fitted.item_key
order by item_keys.item_key
