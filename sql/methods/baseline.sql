{#
summary = "The overall mean, plus the item's and the user's damped biases."
materialized = "inline"
blocks = "user"
#}
select
    user_profiles.{{ user }},
    item_profiles.item_key,
    {{ baseline() }} as vote,
    user_profiles.weight + item_profiles.weight as vote_weight
{% if block -%}
    from {{ ref("block_targets", side="user") }} as targets
    inner join {{ ref("_user_profiles") }} as user_profiles on targets.user_key = user_profiles.user_key
    inner join {{ ref("_item_profiles") }} as item_profiles on targets.item_key = item_profiles.item_key
{%- else -%}
    from {{ ref("own_profiles") }} as user_profiles
    cross join {{ ref("_item_profiles") }} as item_profiles
{%- endif %}
cross join {{ ref("_overall") }} as overall
where user_profiles.weight > 0 and item_profiles.weight > 0
