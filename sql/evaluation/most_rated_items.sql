{#
summary = "The rated items, the most rated first."
#}
select
    item_id,
    row_number() over (order by n_ratings desc, item_id asc) as rank
from {{ ref("item_counts") }}
