{#
summary = "The items that the visitor likes."
#}
with likings as (
    select
        rated.active_user,
        rated.item_key,
        {{ liking("rated", "ramp") }} as liking
    from {{ ref("visitor_ratings") }} as rated
    cross join {{ ref("liking_ramp") }} as ramp
)

select
    active_user,
    item_key,
    {{ thousandths("liking") }} as thousandths
from likings
where liking > 0
