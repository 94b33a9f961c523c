{# An unknown user or item has no bias. #}
{% macro baseline() -%}
    overall.mean + coalesce(user_profiles.bias, 0) + coalesce(item_profiles.bias, 0)
{%- endmacro %}

{% macro clip(value) -%}
    least({{ high() }}, greatest({{ low() }}, {{ value }}))
{%- endmacro %}

{# How many votes the baseline has beside a method's own. #}
{% macro shrinkage(voter) -%}
    {{ settings.shrinkage if voter.shrunk else 0 }}
{%- endmacro %}

{# The weighted mean of a method's votes and the baseline's. #}
{% macro pooled(voter) -%}
    coalesce(
        (totals.{{ voter.name }}_votes + {{ shrinkage(voter) }} * totals.baseline)
        / (totals.{{ voter.name }}_support + {{ shrinkage(voter) }}),
        totals.baseline
    )
{%- endmacro %}

{# What a blend mixes: a bias, or how far one method departs from the baseline. #}
{% macro signal(name) -%}
    {% if name in methods() %}({{ pooled(methods()[name]) }} - totals.baseline){% else %}totals.{{ name }}{% endif %}
{%- endmacro %}

{% macro signal_weight(method, name) -%}
    (select mix.weight from {{ ref(method.learns[0]) }} as mix where mix.signal = '{{ name }}')
{%- endmacro %}

{% macro support(method) -%}
    ({% for voter in method.voters %}coalesce(totals.{{ voter.name }}_support, 0){{ " + " if not loop.last }}{% endfor %})
{%- endmacro %}

{% macro prediction_columns(method) -%}
    {%- set estimate -%}
        {% if method.signals -%}
            totals.baseline
            {% for name in method.signals %} + {{ signal_weight(method, name) }} * {{ signal(name) }}
            {% endfor %}
        {%- else -%}
            {{ pooled(method) }}
        {%- endif %}
    {%- endset -%}
    least({{ high() }}, greatest({{ low() }},
        case
            when {{ support(method) }} = 0 then totals.baseline
            else {{ estimate | indent(8) }}
        end
    )) as prediction,
    {{ support(method) }} as support,
    {{ support(method) }} = 0 as is_fallback
{%- endmacro %}

{#
One number that orders by a score of at most 1, then by ascending key, which takes its low 31 bits. Rounding to
9 digits hides the last bits of parallel sums, which differ between runs, and halves go up even so.
#}
{% macro rank_key(score, key) -%}
    {{ with_key("cast(floor(" ~ score ~ " * 1e9 + 0.5001) as bigint)", key) }}
{%- endmacro %}

{% macro with_key(billionths, key) -%}
    {{ billionths }} * {{ 2 ** 31 }} + ({{ 2 ** 31 - 1 }} - {{ key }})
{%- endmacro %}

{% macro key_of(rank_key) -%}
    {{ 2 ** 31 - 1 }} - ({{ rank_key }} & {{ 2 ** 31 - 1 }})
{%- endmacro %}

{% macro score_of(rank_key) -%}
    ({{ rank_key }} >> 31) / 1e9
{%- endmacro %}
