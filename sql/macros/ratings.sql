{# Sums of squares and similarities this small are rounding noise. #}
{% macro epsilon() %}1e-9{% endmacro %}

{# The nearest whole number. Halves go up, even if a parallel sum left them a last bit short. #}
{% macro whole(value) -%}
    floor({{ value }} + 0.500001)
{%- endmacro %}

{# Where every weight is 1, leaving the column out makes the big joins narrower. #}
{% macro weight(rating) -%}
    {% if shape.weighted %}{{ rating }}.weight{% else %}1{% endif %}
{%- endmacro %}

{# A bias is a weighted mean, pulled toward 0 as if by `damping` more ratings. #}
{% macro damped_mean(residual, damping) -%}
    coalesce(sum(rated.weight * ({{ residual }})) / (sum(rated.weight) + {{ damping }}), 0)
{%- endmacro %}

{% macro user_bias() -%}
    {{ damped_mean("rated.rating - overall.mean - item_biases.bias", 5) }}
{%- endmacro %}

{# True for text that a BIGINT would print back unchanged. Text that starts past the digits skips the slow cast. #}
{% macro is_plain_integer(id) -%}
    case
        when cast({{ id }} as varchar) < ':'
            then coalesce(cast(try_cast({{ id }} as bigint) as varchar) = cast({{ id }} as varchar), false)
        else false
    end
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

{# From 0, for the lowest quarter of the scale, to 1 for a top rating that is fully trusted. #}
{% macro liking(rated) -%}
    {%- set place = "coalesce((" ~ rated ~ ".rating - " ~ low() ~ ") / " ~ span() ~ ", 1)" -%}
    {{ rated }}.weight * greatest(0, least(1, ({{ place }} - 0.25) / 0.75))
{%- endmacro %}

{# The length of a user's or an item's residuals, as if it had 20 more ratings, which damps a cosine on few. #}
{% macro residual_norm(rated, residual="residual", variance="variance") -%}
    sqrt(
        sum(power({{ rated }}.weight * {{ rated }}.{{ residual }}, 2))
        + 20 * (select v.{{ variance }} from {{ ref("_residuals") }} as v)
    )
{%- endmacro %}

{% macro low() %}{{ shape.low }}{% endmacro %}

{# The width of the scale; NULL if all ratings are the same. #}
{% macro span() %}nullif({{ shape.high }} - {{ shape.low }}, 0){% endmacro %}
