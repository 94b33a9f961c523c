{#
summary = "The shop's own decisions on known users: fake or genuine."
materialized = "scratch"
#}
{% if dataset.verdicts -%}
    select
        users.user_id,
        decided.is_fake
    from {{ ref("user_keys") }} as users
    inner join {{ ref("stated_verdicts") }} as decided on cast(users.user_id as varchar) = decided.user_id
{%- else -%}
    select
        user_id,
        false as is_fake
    from {{ ref("user_counts") }}
    where false
{%- endif %}
