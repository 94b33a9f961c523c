{#
summary = """How much each column says about taste, up to 1 for the best: how much oftener than by chance an item \
shares its terms with the items that the same users like. A stock count or a warehouse says next to nothing."""
#}
{#- With little history, all columns count alike. -#}
{%- set nearest, prior_hits, prior_terms = 3, 10, 50 %}
with agreements as (
    select
        terms.column_number,
        (greatest(0, count(other.term) - sum(terms.chance)) + {{ prior_hits }})
        / (sum(1 - terms.chance) + {{ prior_terms }}) as agreement
    from {{ ref("neighbor_overlaps") }} as neighbors
    semi join {{ ref("described_items") }} as others on neighbors.other_item_key = others.item_key
    inner join {{ ref("item_terms") }} as this on neighbors.item_key = this.item_key
    inner join {{ ref("shared_terms") }} as terms on this.term = terms.term
    left join {{ ref("item_terms") }} as other on neighbors.other_item_key = other.item_key and this.term = other.term
    where neighbors.rank <= {{ nearest }} and neighbors.n_users >= {{ settled_from() }}
    group by terms.column_number
)

select
    column_number,
    round(sqrt(agreement / max(agreement) over ()), 3) as relevance
from agreements
