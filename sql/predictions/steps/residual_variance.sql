{#
summary = "How much of the ratings the baseline leaves unexplained."
materialized = "table"

[columns]
variance = "The weighted mean of the squared residuals, kept above 0."
#}
select greatest({{ epsilon() }}, sum(weight * residual * residual) / sum(weight)) as variance
from {{ ref("keyed_ratings") }}
