{#
summary = "For each of the `users`, a stretch of the available items in a random order, from a start of their own."
parameters = ["users"]
#}
with shuffled as (
    select
        item_id,
        row_number() over (order by {{ draw("order", "item_id") }}) - 1 as place
    from {{ offered() }}
),

slots as (
    select
        judged.user_id,
        ranks.rank,
        ({{ drawn_number("start", "judged.user_id") }} + ranks.rank) % {{ dataset.catalog.n_available }} as place
    from (select distinct user_id from {{ users }}) as judged
    cross join generate_series(1, {{ [plan.list_length, dataset.catalog.n_available] | min }}) as ranks (rank)
)

select
    slots.user_id,
    shuffled.item_id,
    slots.rank
from slots
inner join shuffled on slots.place = shuffled.place
