{#
summary = "The keyed ratings of the users being predicted for: a visitor, a block of users, or anyone."
materialized = "inline"
#}
{% if visitor -%}
    select
        user_profiles.user_id,
        user_profiles.user_key,
        rated.item_key,
        rated.rating,
        rated.rating - user_profiles.mean as centered,
        rated.weight,
        1 as taste,
        rated.rating - ({{ baseline() }}) as residual
    from {{ ref("visitor_ratings") }} as rated
    inner join {{ ref("_item_profiles") }} as item_profiles on rated.item_key = item_profiles.item_key
    cross join {{ ref("own_profiles") }} as user_profiles
    cross join {{ ref("_overall") }} as overall
{%- else -%}
    select * from {{ ref("block_ratings", side="user", ratings="_keyed_ratings") if block else ref("_keyed_ratings") }}
{%- endif %}
