{#
summary = "The only rows of the histories that add to an overlap of predictors."
materialized = "scratch"
#}
select liked.*
from {{ ref("histories_by_item") }} as liked
semi join {{ ref("predictors") }} as predictors on liked.item_key = predictors.other_item_key
order by liked.item_key, liked.user_key
