{#
summary = "The ratings of the active users, each with what the fit has found of its item."
#}
select
    own.active_user,
    own.item_key,
    own.weight,
    own.residual,
    own.rating - overall.mean - fitted.bias as target,
    {{ regressors("fitted") }} as regressors,
    implicit.pull,
    implicit.doubt
from {{ ref("active_ratings") }} as own
inner join {{ ref("implicit_factors") }} as implicit on own.item_key = implicit.item_key
inner join {{ ref("item_keys") }} as items on own.item_key = items.item_key
inner join {{ ref("item_factors") }} as fitted on items.item_id = fitted.item_id
cross join {{ ref("overall") }} as overall
