{#
summary = "What `similar` prints of these `pairs`: similar_items, all_similar or bought_together."
parameters = ["pairs", "item_id", "n", "condition", "limits", "shown"]
#}
with alike as (
    select * from {{ ref(pairs, item_id=item_id) if pairs == "all_similar" else ref(pairs) }}
    where item_id = {{ literal(item_id) }}
),

chosen as (
    {{ inline(
        "chosen_rows", rows="alike", listed="other_item_id", order="entries.rank", condition=condition, limits=limits
    ) }}
)

select
    row_number() over (order by chosen.rank) as rank,
    chosen.other_item_id,
    {% for name, label in shown.items() %}items.{{ identifier(name) }} as {{ identifier(label) }}, {% endfor %}
    chosen.* exclude (item_id, rank, other_item_id)  -- noqa: RF02
from chosen
inner join {{ ref("items") }} as items on chosen.other_item_id = items.item_id
order by chosen.rank
limit {{ n }}
