{#
summary = "Every known user or item (`side`), with their raw ratings counted."
parameters = ["side"]
#}
select
    known.{{ side }}_id,
    {% if dataset.ratings -%}
        coalesce(counts.n_ratings, 0) as n_ratings,
        counts.mean_rating
    {%- else -%}
        cast(0 as bigint) as n_ratings,
        cast(null as double) as mean_rating
    {%- endif %}
from {{ ref(side ~ "_keys") }} as known
{% if dataset.ratings -%}
    left join {{ ref(side ~ "_counts") }} as counts on known.{{ side }}_id = counts.{{ side }}_id
{%- endif %}
