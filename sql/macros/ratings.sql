{# Sums of squares and similarities this small are rounding noise. #}
{% macro epsilon() %}1e-9{% endmacro %}

{# The nearest whole number. Halves go up, even if a parallel sum left them a last bit short. #}
{% macro whole(value) -%}
    floor({{ value }} + 0.500001)
{%- endmacro %}

{# Where every weight is 1, leaving the column out makes the big joins narrower. #}
{% macro weight(rating) -%}
    {% if sizes.weighted %}{{ rating }}.weight{% else %}1{% endif %}
{%- endmacro %}

{# A bias is a weighted mean, pulled toward 0 as if by `damping` more ratings. #}
{% macro damped_mean(residual, damping) -%}
    coalesce(sum(rated.weight * ({{ residual }})) / (sum(rated.weight) + {{ damping }}), 0)
{%- endmacro %}

{% macro user_bias() -%}
    {{ damped_mean("rated.rating - overall.mean - item_biases.bias", damping=5) }}
{%- endmacro %}

{% macro rating_counts(id, ratings) -%}
    select
        {{ id }},
        count(*) as n_ratings,
        avg(rating) as mean_rating
    from {{ ratings }}
    group by {{ id }}
{%- endmacro %}

{# A repeatable random order, the same in every engine and version. #}
{% macro draw(salt, columns) -%}
    md5(concat_ws(':', '{{ salt }}', {{ columns }}))
{%- endmacro %}

{# The same for one id, as a whole number of 28 bits. #}
{% macro drawn_number(salt, id) -%}
    cast('0x' || left({{ draw(salt, id) }}, 7) as bigint)
{%- endmacro %}

{# The length of a user's or an item's residuals, as if it had `damping` more, which damps a cosine on few. #}
{% macro residual_norm(rated, damping=20) -%}
    sqrt(
        sum(power({{ rated }}.weight * {{ rated }}.residual, 2))
        + {{ damping }} * (select v.variance from {{ ref("residual_variance") }} as v)
    )
{%- endmacro %}

{# The ends of the scale: constants where they are known, which the pair loops run faster on. #}
{% macro low() -%}
    {% if sizes.low is none %}(select o.low from {{ ref("overall") }} as o){% else %}{{ sizes.low }}{% endif %}
{%- endmacro %}

{% macro high() -%}
    {% if sizes.high is none %}(select o.high from {{ ref("overall") }} as o){% else %}{{ sizes.high }}{% endif %}
{%- endmacro %}

{# The width of the scale; NULL if all ratings are the same. #}
{% macro span() %}nullif({{ high() }} - {{ low() }}, 0){% endmacro %}

{% macro rating_columns(rated) -%}
    {% for column in ["user_id", "item_id", "rating", "helpful_votes", "total_votes", "rated_at"] -%}
        {{ rated }}.{{ column }}{{ ", " if not loop.last }}
    {%- endfor %}
{%- endmacro %}
