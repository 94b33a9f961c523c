{#
summary = "The visitor's bias and factors: the ridge regression that the fit solves for each user."
#}
{#- As in duckslope/graph/factors/features.py. -#}
{%- set damped_weight = "(sum(own.weight) + 10)" %}
with evidence as (
    select
        priors.term,
        sum(own.weight) as weight,
        sum(own.weight * own.regressors[priors.term] * own.target)
        + sum(own.weight * own.pull[priors.term]) / sqrt({{ damped_weight }})
        + priors.slope * ln({{ damped_weight }}) + priors.intercept as total
    from {{ ref("rated_regressors") }} as own
    cross join {{ ref("factor_prior") }} as priors
    group by priors.term, priors.slope, priors.intercept
),

gathered as (
    select
        cast(any_value(weight) as double) as weight,
        list(total order by term) as totals
    from evidence
),

solved as (
    select
        ridge.active_user,
        gathered.weight,
        list_transform(ridge.inverse, lambda line: list_inner_product(line, gathered.totals)) as terms  -- noqa: RF02
    from {{ ref("ridge_inverses") }} as ridge
    cross join gathered
)

select
    active_user,
    weight,
    terms[1] as bias,
    terms[2:] as factors
from solved
