{#
summary = "The events that came by an update or by SQL, which a build from other files must not lose."
materialized = "table"
like = "events"
#}
{% if dataset.added_events -%}
    select kept.*
    from {{ ref("events") }} as kept
    semi join {{ dataset.added_events }} as added on {{ same_event("kept", "added") }}
{%- else -%}
    select * from {{ ref("events") }}
    where false
{%- endif %}
