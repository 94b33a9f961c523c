{#
summary = "All ratings, dealt into `n_folds` folds by a seeded hash that no row order or thread count changes."
materialized = "inline"
#}
with shuffled as (
    select
        *,
        md5(concat_ws(':', {{ seed }}, user_id, item_id)) as draw
    from {{ ref("all_ratings") }}
)

select
    * exclude (draw),
    (row_number() over (order by draw, user_id, item_id) - 1) % {{ n_folds }} as fold
from shuffled
