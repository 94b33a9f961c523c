{#
summary = """For each term of a new item, the items in which it weighs most: some that users like, and some that nobody \
does yet. In a small catalogue that is all of them. In a large one, it bounds the work of a common word."""
materialized = "scratch"
#}
{%- set most_pairs, fewest_holders = 60000000, 8 %}
with asked as materialized (
    select own.term
    from {{ ref("term_weights") }} as own
    semi join {{ ref("described_items") }} as items on own.item_key = items.item_key and items.novelty > 0
)

select
    held.term,
    held.item_key,
    held.weight,
    items.has_likers
from {{ ref("term_weights") }} as held
semi join asked on held.term = asked.term
inner join {{ ref("described_items") }} as items on held.item_key = items.item_key
qualify
    row_number() over (partition by held.term, items.has_likers order by held.weight desc, held.item_key asc)
    <= (select greatest({{ fewest_holders }}, {{ most_pairs }} / count(counted.term)) from asked as counted)
