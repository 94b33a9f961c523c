{#
summary = "The users or items (`side`) that have a rating or an event."
parameters = ["side"]
#}
{% if dataset.ratings -%}
    select {{ side }}_id from {{ ref(side ~ "_counts") }}
{%- endif %}
{% if dataset.ratings and dataset.events %}union{% endif %}
{% if dataset.events -%}
    select distinct {{ side }}_id from {{ ref("events") }}
    where {{ side }}_id is not null
{%- endif %}
