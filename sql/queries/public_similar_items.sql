{#
summary = """The similar items that at least `min_users` like together, ranked again so that no gap shows the others. \
The list of an item with no history rests on the catalogue alone."""
parameters = ["min_users"]
#}
with supported as (
    select
        alike.item_id,
        alike.other_item_id,
        alike.rank,
        alike.similarity
    from {{ ref("similar_items") }} as alike
    inner join {{ ref("item_keys") }} as these on alike.item_id = these.item_id
    inner join {{ ref("item_keys") }} as others on alike.other_item_id = others.item_id
    inner join {{ ref("histories") }} as this on these.item_key = this.item_key
    inner join {{ ref("histories") }} as other on this.user_key = other.user_key and others.item_key = other.item_key
    where this.preference > 0 and other.preference > 0
    group by alike.item_id, alike.other_item_id, alike.rank, alike.similarity
    having count(*) >= {{ min_users }}
    union all
    select
        alike.item_id,
        alike.other_item_id,
        alike.rank,
        alike.similarity
    from {{ ref("similar_items") }} as alike
    inner join {{ ref("popularity") }} as these on alike.item_id = these.item_id
    inner join {{ ref("items") }} as items on alike.item_id = items.item_id
    where these.n_users = 0 and items.n_ratings = 0
)

select
    item_id,
    row_number() over (partition by item_id order by rank) as rank,
    other_item_id,
    similarity
from supported
