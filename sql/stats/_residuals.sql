{#
summary = "Internal: how much of the ratings the baseline leaves unexplained."
materialized = "table"

[columns]
variance = "The weighted mean of the squared residuals, kept above 0."
variance_in_steps = "The same for residual_steps."
#}
select
    greatest({{ epsilon() }}, sum(weight * residual * residual) / sum(weight)) as variance,
    greatest({{ epsilon() }}, sum(weight * residual_steps * residual_steps) / sum(weight)) as variance_in_steps
from {{ ref("_keyed_ratings") }}
