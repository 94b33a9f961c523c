{#
summary = "The overall mean, plus two biases and the product of factors that are fitted to all ratings."
needs = ["factors"]

[method]
fit = "variational_bayes"
learns = ["user_factors", "item_factors", "implicit_factors", "factor_prior"]
view = "factor_predictions"
reasons = "factor_reasons"
#}
select
    targets.active_user,
    targets.item_key,
    overall.mean + own.bias + fitted.bias + list_inner_product(own.factors, fitted.factors) as vote,
    own.weight + items.weight as vote_weight
from {{ ref("target_pairs") }} as targets
inner join {{ ref("active_factors") }} as own on targets.active_user = own.active_user
inner join {{ ref("item_profiles") }} as items on targets.item_key = items.item_key
inner join {{ ref("item_factors") }} as fitted on items.item_id = fitted.item_id
cross join {{ ref("overall") }} as overall
where items.weight > 0
