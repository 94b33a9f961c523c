{#
summary = "The rated items that may be listed, the most rated first."
#}
select
    counts.item_id,
    row_number() over (order by counts.n_ratings desc, counts.item_id asc) as rank
from {{ ref("item_counts") }} as counts
{% if dataset.catalog -%}
    semi join {{ offered() }} as available on counts.item_id = available.item_id
{%- endif %}
