{#
summary = """For an active user and an item: each other item that the user rated, with their `values` of it \
and the two items' `statistics`. Given a table of `pairs`, only those."""
parameters = ["values", "statistics"]
defaults = { pairs = false }
#}
{%- set stored = pairs or plan.stored_item_statistics and ref("item_pairs", statistics=statistics) %}
{% if stored -%}
    select
        own.active_user,
        {% for value in values -%}
            own.{{ value }} as own_{{ value }},
        {% endfor -%}
        {{ weight("own") }} as own_weight,
        pairs.*
    from {{ ref("active_ratings") }} as own
    inner join {{ stored }} as pairs on own.item_key = pairs.other_item_key
{%- else -%}
    -- With no stored pairs, compute only those that start from this user's items.
    select
        own.active_user,
        {% for value in values -%}
            any_value(own.{{ value }}) as own_{{ value }},
        {% endfor -%}
        any_value(own.weight) as own_weight,
        this.item_key,
        other.item_key as other_item_key,
        {% for name in statistics -%}
            {{ item_statistic(name) }} as {{ name }},
        {% endfor %}
    from {{ ref("active_ratings") }} as own
    inner join {{ ref("keyed_ratings") }} as other on own.item_key = other.item_key
    inner join {{ ref("keyed_ratings") }} as this
        on other.user_key = this.user_key and other.item_key <> this.item_key
    group by own.active_user, this.item_key, other.item_key
{%- endif %}
