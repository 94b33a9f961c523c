{#
summary = """Each predictor with its coefficient in the ridge regression: two steps of preconditioned conjugate gradients. \
The second has a stride of 1, which saves a pass over the matrices. Solving further ranks no better."""
#}
with multiplied as not materialized (
    select
        predictors.*,
        predictors.overlap + coalesce(products.off_diagonal, 0) as product
    from {{ ref("predictors") }} as predictors
    left join {{ ref("predictor_products") }} as products on predictors.predictor = products.predictor
),

strides as (
    select
        item_key,
        sum(overlap * overlap / diagonal) as error,
        error / sum(overlap * product / diagonal) as stride,
        -- The error that the first step leaves, as a share of the error before it.
        stride * stride * sum(product * product / diagonal) / error - 1 as momentum
    from multiplied
    group by item_key
)

select
    multiplied.*,
    ((1 + strides.stride + strides.momentum) * multiplied.overlap - strides.stride * multiplied.product)
    / multiplied.diagonal as coefficient
from multiplied
inner join strides on multiplied.item_key = strides.item_key
