{# The ratings, each with the rows that a fit has lent for its `side` and for the other. #}
{% macro with_lent_rows(side, others, own=false) -%}
    {{ ref("keyed_ratings") }} as rated
    inner join {{ others }} as others on rated.{{ "item" if side == "user" else "user" }}_key = others.key
    {% if own %}inner join {{ own }} as own on rated.{{ side }}_key = own.key{% endif %}
{%- endmacro %}

{# Even a weight of 1 would be multiplied into every column. #}
{% macro weighted(value) -%}
    {% if sizes.weighted %}weight * {% endif %}{{ value }}
{%- endmacro %}

{# What the `own` bias and factors add to a prediction. A column for each is twice as quick as an array. #}
{% macro own_part(n) -%}
    own.column_0{% for k in range(1, n) %} + own.column_{{ k }} * others.column_{{ k }}{% endfor %}
{%- endmacro %}

{# An item's values for the terms of a user, which are the bias and then the factors. #}
{% macro regressors(item) -%}
    list_prepend(1, cast({{ item }}.factors as double[]))
{%- endmacro %}

{# What user_factors and item_factors hold until they are fitted. #}
{% macro baseline_factors(side) -%}
    select
        {{ side }}_id,
        bias,
        cast([0] as float[1]) as factors
    from {{ ref(side ~ "_profiles") }}
{%- endmacro %}

{# A power of 2 for the sieve of rated_items: 4,096, or 32 for each rating of a typical user if that is less. #}
{% macro sieve_bits() -%}
    {{ 2 ** ([12, (32 * sizes.n_trusted // sizes.n_users + 32).bit_length()] | min) }}
{%- endmacro %}

{% macro sieve_place(item_key) -%}
    {{ item_key }} & {{ sieve_bits() | int - 1 }}
{%- endmacro %}
