{#
summary = "For each item, up to 50 available items that share more baskets with it than chance would explain."
materialized = "table"
needs = ["baskets"]
key = ["item_id", "rank"]

[columns]
item_id = "The item."
rank = "The other item's place, from 1, by n_baskets over the root of the other item's baskets."
other_item_id = "The item that is bought with it."
n_baskets = "The baskets that hold both."
lift = "How many times likelier the other item is in a basket with this one than in any basket."
confidence = "The share of this item's baskets that hold the other."
#}
with tested as materialized (
    select
        pairs.*,
        pairs.n_baskets * these.n_all / these.n_baskets / others.n_baskets as lift,
        these.n_baskets as n_these,
        others.n_baskets as n_others,
        these.n_baskets * others.n_baskets * these.chance as by_chance
    from {{ ref("basket_pairs") }} as pairs
    inner join {{ ref("basket_totals") }} as these on pairs.item_key = these.item_key
    inner join {{ ref("basket_totals") }} as others on pairs.other_item_key = others.item_key
    -- The log of the likelihood ratio of a Poisson count.
    where
        lift > 1 and pairs.n_baskets > by_chance
        and pairs.n_baskets * (ln(pairs.n_baskets / by_chance) - 1) + by_chance > these.least_surprise
),

both_ways as (
    {% for this, other, n_these, n_others in [
        ("item_key", "other_item_key", "n_these", "n_others"), ("other_item_key", "item_key", "n_others", "n_these")
    ] -%}
        select
            {{ this }} as this_key,
            {{ other }} as other_key,
            n_baskets,
            lift,
            n_baskets / {{ n_these }} as confidence,
            n_baskets * n_baskets / {{ n_others }} as closeness
        from tested
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

{% if dataset.catalog -%}
    allowed as (
        select both_ways.*
        from both_ways
        inner join {{ offered() }} as others on both_ways.other_key = others.item_key
        {{ max_per_clause("both_ways.this_key", "others", "both_ways.closeness desc, both_ways.other_key asc") }}
    ),
{%- endif %}

ranked as (
    select
        *,
        row_number() over (partition by this_key order by closeness desc, other_key asc) as rank
    from {{ "allowed" if dataset.catalog else "both_ways" }}
    qualify rank <= {{ n_neighbors() }}
)

select
    these.item_id,
    ranked.rank,
    others.item_id as other_item_id,
    ranked.n_baskets,
    ranked.lift,
    ranked.confidence
from ranked
inner join {{ ref("item_keys") }} as these on ranked.this_key = these.item_key
inner join {{ ref("item_keys") }} as others on ranked.other_key = others.item_key
order by ranked.this_key, ranked.rank
