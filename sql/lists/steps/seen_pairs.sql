{#
summary = "What the active users have rated or had an event with, which their lists leave out. A pair may come twice."
#}
{% if dataset.ratings -%}
    select * from {{ ref("rated_pairs") }}
{%- endif %}
{% if dataset.ratings and dataset.events %}union all{% endif %}
{% if dataset.events -%}
    select
        active_user,
        item_key
    from {{ ref("active_events") }}
{%- endif %}
