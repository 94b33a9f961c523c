{#
summary = "The terms that several items have, with their rarity."
materialized = "scratch"
#}
{%- set n_described = "(select count(*) from %s)" % ref("described_items") %}
select
    term,
    column_number,
    (count(*) - 1) / ({{ n_described }} - 1) as chance,
    ln(({{ n_described }} + 1) / count(*)) as rarity
from {{ ref("item_terms") }}
group by term, column_number
having count(*) > 1
