{#
summary = "Each user's list of the most rated items that they have not rated."
#}
with ranked as (
    select
        item_id,
        row_number() over (order by n_ratings desc, item_id asc) as rank
    from {{ ref("item_counts") }}
)

{{ inline("unseen_lists", ranking="ranked") }}
