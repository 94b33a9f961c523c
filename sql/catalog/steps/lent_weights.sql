{#
summary = """The weights that come with a loan. The lender and the new item point to each other, and whatever points to \
the lender points to the new item too."""
#}
{#- Chosen on holdouts. -#}
{%- set to_new, from_new = 0.5, 0.25 %}
{#- These bound the work here, and that of scoring. -#}
{%- set most_per_lender, most_per_liked_item = 50, 20 %}
with lendable as (
    select
        item_key as liked_key,
        other_item_key as lender_key,
        weight
    from {{ ref("item_weights") }}
    qualify
        row_number() over (partition by other_item_key order by weight desc, item_key asc) <= {{ most_per_lender }}
    union all
    select
        item_key as liked_key,
        item_key as lender_key,
        cast({{ to_new }} * 1e6 as integer) as weight
    from {{ ref("described_items") }}
),

summed as (
    select
        lendable.liked_key,
        loans.item_key as new_key,
        cast(sum(cast({{ whole("loans.share * lendable.weight") }} as integer)) as bigint) as weight
    from {{ ref("loans") }} as loans
    inner join lendable on loans.lender_key = lendable.lender_key and loans.item_key <> lendable.liked_key
    where loans.is_available
    group by lendable.liked_key, loans.item_key
),

keyed as (
    select
        liked_key,
        {{ with_key("weight", "new_key") }} as closeness
    from summed
),

strongest as (
    {{ inline("closest", sources="keyed", group="liked_key", n=most_per_liked_item) }}
)

select
    liked_key as item_key,
    cast({{ key_of("closeness") }} as integer) as other_item_key,
    closeness >> 31 as weight
from strongest
union all
select
    item_key,
    lender_key as other_item_key,
    cast({{ whole("1e6 * share * %s" % from_new) }} as bigint) as weight
from {{ ref("loans") }}
