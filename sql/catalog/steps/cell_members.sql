{#
summary = "The items nearest to each landmark, up to a few times the usual number, with their embeddings."
materialized = "scratch"
#}
with members as (
    select
        cells.cell,
        cells.item_key,
        items.has_likers
    from {{ ref("embedding_cells") }} as cells
    inner join {{ ref("described_items") }} as items on cells.item_key = items.item_key
    where cells.is_home
    qualify
        row_number() over (partition by cells.cell order by items.has_likers desc, cells.item_key asc)
        <= 4 * count(*) over () / cells.n_cells
)

select
    members.*,
    embedded.vector
from members
inner join {{ ref("unit_embeddings") }} as embedded on members.item_key = embedded.item_key
order by members.cell
