{#
summary = "The ratings in the session variable `visitor`, a map from item id to rating, for known items."
#}
with given as (
    select
        unnest(map_keys(cast(getvariable('visitor') as map (varchar, double)))) as item_id,
        unnest(map_values(cast(getvariable('visitor') as map (varchar, double)))) as rating
)

select
    -1 as active_user,
    items.item_key,
    {{ clip("given.rating") }} as rating,
    1 as weight
from given
inner join {{ ref("item_keys") }} as items on given.item_id = cast(items.item_id as varchar)
where isfinite(given.rating)
