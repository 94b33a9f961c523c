{#
summary = "Each regression's matrix, less its diagonal, times the first guess at its coefficients."
materialized = "scratch"
#}
with guesses as materialized (
    select
        predictor,
        overlap / diagonal as guess
    from {{ ref("predictors") }}
),

terms as (
    {% for row, column in [("predictor", "other_predictor"), ("other_predictor", "predictor")] -%}
        select
            shared.{{ row }} as predictor,  -- noqa: AL09
            shared.overlap * guesses.guess as term
        from {{ ref("predictor_overlaps") }} as shared
        inner join guesses on shared.{{ column }} = guesses.predictor
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
)

select
    predictor,
    sum(term) as off_diagonal
from terms
group by predictor
