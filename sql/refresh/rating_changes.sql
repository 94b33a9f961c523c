{#
summary = "What an update adds and changes."
materialized = "inline"
#}
select
    (select count(*) from {{ ref("ratings") }}) - count(*) as n_added,
    count(*) filter (
        where
        (stored.rating, stored.helpful_votes, stored.total_votes, stored.rated_at)
        is distinct from (merged.rating, merged.helpful_votes, merged.total_votes, merged.rated_at)
    ) as n_changed,
    (select count(*) from {{ ref("skipped_rows") }})
    - (select count(*) from {{ ref("previous_skipped_rows") }}) as n_skipped
from {{ ref("stored_ratings") }} as stored
inner join {{ ref("ratings") }} as merged on stored.user_id = merged.user_id and stored.item_id = merged.item_id
