{#
summary = "The requested pairs with the prediction of a `method`."
parameters = ["method"]
#}
select
    totals.*,
    {{ prediction_columns(method) }}
from {{ ref("request_totals", method=method) }} as totals
