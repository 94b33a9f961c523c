{# An unknown user or item has no bias. #}
{% macro baseline() -%}
    overall.mean + coalesce(user_profiles.bias, 0) + coalesce(item_profiles.bias, 0)
{%- endmacro %}

{% macro clip(value) -%}
    least({{ shape.high }}, greatest({{ shape.low }}, {{ value }}))
{%- endmacro %}

{# The weighted mean of a method's votes, with the baseline as one more vote if the method shrinks. #}
{% macro prediction_columns(method) -%}
    {%- set shrinkage = settings.shrinkage if method.shrunk else 0 -%}
    {%- set estimate -%}
        case
            when totals.support > 0
                then
                    (totals.weighted_votes + {{ shrinkage }} * totals.baseline)
                    / (totals.support + {{ shrinkage }})
            else totals.baseline
        end
    {%- endset -%}
    {{ clip(estimate) }} as prediction,
    totals.support,
    totals.support = 0 as is_fallback
{%- endmacro %}

{#
One number that orders by a score of at most 1, then by ascending key. Rounding to 9 digits
hides the last bits of parallel sums, which differ between runs.
#}
{% macro rank_key(score, key) -%}
    cast(round({{ score }} * 1e9) as bigint) * 2147483648 - {{ key }}
{%- endmacro %}
