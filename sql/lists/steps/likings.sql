{#
summary = "How much each user likes each item, above 0 and at most 1. It is all that lists learn from."
materialized = "scratch"
#}
with all_likings as (
    select
        rated.user_key,
        rated.item_key,
        {{ liking("rated", "ramp") }} as liking
    from {{ ref("centered_ratings") }} as rated
    cross join {{ ref("liking_ramp") }} as ramp
)

select * from all_likings
where liking > 0
