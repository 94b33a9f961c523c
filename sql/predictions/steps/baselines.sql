{#
summary = "The unclipped baseline for every active user and item, with the biases that a `method` mixes in."
parameters = ["method"]
#}
select
    user_profiles.active_user as user_id,
    item_profiles.item_id,
    {% if method.signals -%}
        user_profiles.bias as user_bias,
        item_profiles.bias as item_bias,
    {%- endif %}
    {{ baseline() }} as baseline
from {{ ref("active_profiles") }} as user_profiles
cross join {{ ref("item_profiles") }} as item_profiles
cross join {{ ref("overall") }} as overall
