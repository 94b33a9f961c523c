{#
summary = "The rows that pairing each user or item (`side`) of the relation `rows` with all others goes through."
materialized = "scratch"
parameters = ["side", "rows"]
#}
{%- set via = "item_key" if side == "user" else "basket_key" if rows == "basket_lines" else "user_key" %}
with partners as (
    select
        {{ via }},
        count(*) as n_partners
    from {{ ref(rows) }}
    group by {{ via }}
)

select
    rated.{{ side }}_key as own_key,
    cast(sum(partners.n_partners) as bigint) as n_rows,
    cast(least(sum(partners.n_partners), {{ sizes["n_" ~ side ~ "s"] }}) as bigint) as most_pairs
from {{ ref(rows) }} as rated
inner join partners on rated.{{ via }} = partners.{{ via }}
group by rated.{{ side }}_key
