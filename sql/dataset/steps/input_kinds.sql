{#
summary = "Whether the dataset has times, and baskets."
#}
select
    now is not null as times,
    {% if dataset.events -%}
        (select count(done.basket_id) > 0 from {{ ref("events") }} as done) as baskets
    {%- else -%}
        false as baskets
    {%- endif %}
from {{ ref("clock") }}
