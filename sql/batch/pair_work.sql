{#
summary = "The rows that pairing each user or item (`side`) with all others goes through."
materialized = "inline"
#}
{%- set via = "item_key" if side == "user" else "user_key" %}
with partners as (
    select
        {{ via }},
        count(*) as n_partners
    from {{ ref("_keyed_ratings") }}
    group by {{ via }}
)

select
    rated.{{ side }}_key as own_key,
    sum(partners.n_partners) as n_rows,
    -- A new pair costs several times more than one more row for a known pair.
    sum(partners.n_partners) + 4 * least(sum(partners.n_partners), {{ shape["n_" ~ side ~ "s"] }}) as cost
from {{ ref("_keyed_ratings") }} as rated
inner join partners on rated.{{ via }} = partners.{{ via }}
{% if not every -%}
    semi join {{ ref("targets") }} as targets on rated.{{ side }}_key = targets.{{ side }}_key
{%- endif %}
group by rated.{{ side }}_key
