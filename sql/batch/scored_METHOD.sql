{#
summary = "The requested pairs with the prediction of METHOD."
materialized = "inline"
#}
select
    totals.*,
    {{ prediction_columns(method) }}
from {{ ref("totals_" ~ method.name) }} as totals
