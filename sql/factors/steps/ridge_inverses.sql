{#
summary = "For each active user, the inverse of the matrix in the ridge regression that gives their bias and factors."
#}
with places as (
    select
        term,
        generate_subscripts(penalty, 1) as other_term,
        unnest(penalty) as penalty,
        unnest(doubt_penalty) as doubt_penalty
    from {{ ref("factor_prior") }}
),

cells as (
    select
        own.active_user,
        places.term,
        places.other_term,
        any_value(places.penalty) + sum(
            own.weight
            * (own.regressors[places.term] * own.regressors[places.other_term] + own.doubt * places.doubt_penalty)
        ) as cell
    from {{ ref("rated_regressors") }} as own
    cross join places
    group by own.active_user, places.term, places.other_term
),

lines as (
    select
        active_user,
        term,
        list(cell order by other_term) as line
    from cells
    group by active_user, term
),

matrices as (
    select
        active_user,
        list(line order by term) as matrix
    from lines
    group by active_user
)

-- Gauss-Jordan elimination in place. The matrix is positive definite, so the diagonal always serves as the pivot.
-- list_reduce wants one type throughout, so the number of each pivot comes wrapped as a matrix.
{%- set p = "cast(wrapped[1][1] as integer)" %}
select
    active_user,
    list_reduce(  -- noqa: PRS
        list_prepend(matrix, list_transform(range(1, len(matrix) + 1), lambda number: [[number]])),
        lambda m, wrapped: list_transform(m, lambda line, i: list_transform(line, lambda cell, j: (
            case when i = {{ p }} or j = {{ p }} then 0 else cell end
            + case when i = {{ p }} then 1 else -line[{{ p }}] end
            * case when j = {{ p }} then 1 else m[{{ p }}][j] end
            / m[{{ p }}][{{ p }}]
        )))
    ) as inverse
from matrices
