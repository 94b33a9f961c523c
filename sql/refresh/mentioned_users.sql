{#
summary = "The users being forgotten whom the previous model holds anywhere."
materialized = "inline"
#}
select user_id from {{ ref("forgotten") }}
intersect
(
    select cast(user_id as varchar) as user_id from {{ ref("previous_users") }}
    union all
    select user_id from {{ ref("previous_skipped_rows") }}
    {% if has_network -%}
        union all
        select unnest([truster, trustee]) as user_id from {{ ref("previous__stated_trust") }}
    {%- endif %}
)
