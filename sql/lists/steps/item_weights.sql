{#
summary = """How strongly liking one item points to another. It is EASE (Steck 2019), \
solved on each item's neighbours instead of by inverting the whole matrix."""
materialized = "table"
key = ["item_key", "other_item_key"]

[columns]
item_key = "The number of the item that is liked."
other_item_key = "The number of the item that it points to."
weight = "In millionths: above 0, with the other item's trend in it."
#}
{#- Preconditioned conjugate gradients on all the ridge regressions at once. More steps do not rank better. -#}
{%- set steps = 3 %}
with step_0 as materialized (
    select
        predictor,
        item_key,
        other_sum_of_squares + {{ ridge_penalty() }} as diagonal,
        0 as solution,
        overlap as remainder,
        overlap / diagonal as direction
    from {{ ref("predictors") }}
),

{% for step in range(1, steps + 1) -%}
    products_{{ step }} as (
        select
            predictor,
            sum(term) as off_diagonal
        from (
            {% for row, column in [("predictor", "other_predictor"), ("other_predictor", "predictor")] -%}
                select
                    shared.{{ row }} as predictor,  -- noqa: AL09
                    shared.overlap * previous.direction as term
                from {{ ref("predictor_overlaps") }} as shared
                inner join step_{{ step - 1 }} as previous on shared.{{ column }} = previous.predictor
                {% if not loop.last %}union all{% endif %}
            {% endfor %}
        ) as terms
        group by predictor
    ),

    strides_{{ step }} as (
        select
            previous.*,
            previous.diagonal * previous.direction + coalesce(products.off_diagonal, 0) as product,
            -- The 1e-9 keeps a solved system, whose remainder is 0, from dividing by 0.
            sum(previous.remainder * previous.remainder / previous.diagonal) over regression + 1e-9 as error,
            error / (sum(previous.direction * product) over regression + 1e-9) as stride
        from step_{{ step - 1 }} as previous
        left join products_{{ step }} as products on previous.predictor = products.predictor
        window regression as (partition by previous.item_key)
    ),

    step_{{ step }} as materialized (
        select
            predictor,
            item_key,
            diagonal,
            solution + stride * direction as solution,
            remainder - stride * product as remainder,
            (remainder - stride * product) / diagonal + direction / error
            * sum(power(remainder - stride * product, 2) / diagonal) over (partition by item_key) as direction
        from strides_{{ step }}
    ),
{% endfor %}

-- The regression predicts an item from its neighbours; the ratio of the diagonals turns that around.
turned as (
    select
        predictors.item_key,
        predictors.other_item_key,
        least(1, solved.solution * solved.diagonal / (predictors.sum_of_squares + {{ ridge_penalty() }})) as share
    from step_{{ steps }} as solved
    inner join {{ ref("predictors") }} as predictors on solved.predictor = predictors.predictor
    where solved.solution > 0
)

select
    turned.item_key,
    turned.other_item_key,
    -- A niche item says as much about a user as a bestseller, unless next to nothing is known of it.
    cast(1e6 * popular.boost * turned.share / (sum(turned.share) over (partition by turned.item_key) + 0.2) as integer)
        as weight
from turned
inner join {{ ref("popularity") }} as popular on turned.other_item_key = popular.item_key
qualify weight > 0
-- So that the scores of one item are summed while they are in cache.
order by turned.other_item_key, turned.item_key
