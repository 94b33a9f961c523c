{#
summary = "The rows that pairing each user or item (`side`) of `ratings` with all others goes through."
materialized = "inline"
#}
{%- set via = "item_key" if side == "user" else "user_key" %}
with partners as (
    select
        {{ via }},
        count(*) as n_partners
    from {{ ref(ratings) }}
    group by {{ via }}
)

select
    rated.{{ side }}_key as own_key,
    cast(sum(partners.n_partners) as bigint) as n_rows,
    cast(least(sum(partners.n_partners), {{ shape["n_" ~ side ~ "s"] }}) as bigint) as most_pairs
from {{ ref(ratings) }} as rated
inner join partners on rated.{{ via }} = partners.{{ via }}
group by rated.{{ side }}_key
