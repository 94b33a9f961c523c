{#
summary = "Every item in ratings, events or the catalogue, with the columns of --items."
materialized = "table"
key = ["item_id"]

[columns]
item_id = "The item."
n_ratings = "Ratings that the item received."
mean_rating = "The plain mean of those ratings."
is_new = "True until 5 users have rated or liked it. Till then, lists also go by what the catalogue says of it."
is_available = "Whether lists may offer it: it is in the catalogue, if there is one, and meets --available."
#}
select
    counts.*,
    novelties.novelty > 0 as is_new,
    {% if dataset.catalog -%}
        available.item_id is not null as is_available,
        {% for name in dataset.catalog.columns %}described.{{ identifier(name) }}, {% endfor %}
    {% else -%}
        true as is_available,
    {% endif %}
from {{ ref("known_counts", side="item") }} as counts
inner join {{ ref("novelties") }} as novelties on counts.item_id = novelties.item_id
{% if dataset.catalog -%}
    left join {{ dataset.catalog.available }} as available on counts.item_id = available.item_id
    left join {{ dataset.catalog.table }} as described on cast(counts.item_id as varchar) = described.item_id
{%- endif %}
order by counts.item_id
