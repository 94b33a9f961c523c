{#
summary = "The keyed ratings that item pairs must gain, with weight 1, and lose, with weight -1."
materialized = "scratch"
#}
{%- set values = ["rating", "centered", "residual_steps", "taste"] %}
{%- macro summed(rated) -%}
    {{ rated }}.rating, {{ rated }}.residual_steps, {{ rated }}.taste,
    {{ rated }}.centered > {{ epsilon() }}, {{ rated }}.centered < -{{ epsilon() }}
{%- endmacro %}
with old as (
    select rated.* replace (users.new_key as user_key, items.new_key as item_key)
    from {{ ref("previous__keyed_ratings") }} as rated
    inner join {{ ref("moved_keys", side="user") }} as users on rated.user_key = users.old_key
    inner join {{ ref("moved_keys", side="item") }} as items on rated.item_key = items.old_key
),

changes as (
    select
        coalesce(new.user_key, old.user_key) as user_key,
        coalesce(new.item_key, old.item_key) as item_key,
        {% for value in values -%}
            unnest([new.{{ value }}, old.{{ value }}]) as {{ value }},
        {% endfor -%}
        unnest([1e0, -1e0]) as weight
    from {{ ref("_keyed_ratings") }} as new
    full join old on new.user_key = old.user_key and new.item_key = old.item_key
    where ({{ summed("new") }}) is distinct from ({{ summed("old") }})
)

select * from changes
where rating is not null and item_key >= 0
