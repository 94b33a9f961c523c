{#
summary = "The shop's own decisions on users who have ratings: fake or genuine."
materialized = "scratch"
#}
{% if dataset.verdicts -%}
    select
        users.user_id,
        decided.is_fake
    from {{ ref("user_counts") }} as users
    inner join {{ dataset.verdicts }} as decided on cast(users.user_id as varchar) = decided.user_id
{%- else -%}
    select
        user_id,
        false as is_fake
    from {{ ref("user_counts") }}
    where false
{%- endif %}
