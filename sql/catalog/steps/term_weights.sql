{#
summary = "Each item's shared terms as a vector that is shorter than 1, in ten-thousandths, which add up exactly."
materialized = "scratch"
#}
{#- A description counts for no more than a title of this many terms. -#}
{%- set terms_per_column = 12 %}
{#- Keeps two items that share one common word, and have no other, from being twins. -#}
{%- set damping = 1 %}
with squared as (
    select
        own.item_key,
        own.term,
        terms.rarity * coalesce(columns.relevance, 1)
        * least(1, {{ terms_per_column }} / count(*) over (partition by own.item_key, own.column_number)) as square
    from {{ ref("item_terms") }} as own
    inner join {{ ref("shared_terms") }} as terms on own.term = terms.term
    left join {{ ref("column_relevance") }} as columns on own.column_number = columns.column_number
)

select
    item_key,
    term,
    cast({{ whole("1e4 * sqrt(square / (sum(square) over (partition by item_key) + %s))" % damping) }} as integer)
        as weight
from squared
order by item_key
