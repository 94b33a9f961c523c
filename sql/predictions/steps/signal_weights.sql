{#
summary = "The weights of a `method`'s signals, by ridge regression on the held-out ratings, pulled toward the defaults."
parameters = ["method"]
#}
{%- set signals = method.signals %}
{#- The defaults count as much as this many held-out ratings. -#}
{%- set prior_ratings = 20 %}
{%- set penalty = "(select %d * v.variance from %s as v)" % (prior_ratings, ref("residual_variance")) %}
with samples as (
    select
        {% for name in signals -%}
            {{ signal(name) }} as {{ name }},
        {% endfor -%}
        totals.rating - totals.baseline as target
    from {{ ref("request_totals", method=method) }} as totals
    where {{ support(method) }} > 0
),

-- The normal equations, a row for each signal. The penalty is in the data's own units, so any scale gives the same fit.
step_0 as (
    {% for row, default in signals.items() -%}
        select
            '{{ row }}' as signal,
            {% for column in signals -%}
                coalesce(sum({{ row }} * {{ column }}), 0)
                {%- if row == column %} + {{ penalty }}{% endif %} as {{ column }},
            {% endfor -%}
            coalesce(sum({{ row }} * target), 0) + {{ penalty }} * {{ default }} as weight
        from samples
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
)

-- Gauss-Jordan elimination. The matrix is positive definite, so the diagonal always serves as the pivot.
{% for pivot in signals -%}
    , step_{{ loop.index }} as (
        select
            signal,
            {% for column in (signals | list) + ["weight"] -%}
                case when signal = '{{ pivot }}' then 0 else {{ column }} end
                + case when signal = '{{ pivot }}' then 1 else -{{ pivot }} end
                * max(case when signal = '{{ pivot }}' then {{ column }} / {{ pivot }} end) over () as {{ column }},
            {% endfor %}
        from step_{{ loop.index0 }}
    )
{% endfor %}

select
    signal,
    round(weight, 6) as weight
from step_{{ signals | length }}
