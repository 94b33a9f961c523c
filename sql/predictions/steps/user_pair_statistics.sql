{#
summary = "The `statistics` of the active users with all others, or only with the earlier ones `below` a key."
parameters = ["statistics"]
defaults = { below = false }
#}
select
    this.active_user,
    other.user_key as other_user_key,
    {% for name in statistics -%}
        {{ user_statistic(name) }} as {{ name }},
    {% endfor %}
from {{ ref("keyed_ratings") }} as other
inner join {{ ref("active_ratings") }} as this on other.item_key = this.item_key
where {{ is_partner("user_key", below) }}
group by other.user_key, this.active_user
