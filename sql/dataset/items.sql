{#
summary = "Every item in ratings or events, with the columns of --items."
materialized = "table"
key = ["item_id"]

[columns]
item_id = "The item."
n_ratings = "Ratings that the item received."
mean_rating = "The plain mean of those ratings."
#}
select
    counts.*,
    {% if dataset.catalog %}described.* exclude (item_id){% endif %}  -- noqa: RF02
from {{ ref("known_counts", side="item") }} as counts
{% if dataset.catalog -%}
    left join {{ ref("catalog") }} as described on cast(counts.item_id as varchar) = described.item_id
{%- endif %}
order by counts.item_id
