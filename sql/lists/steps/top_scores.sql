{#
summary = "Each user's highest `scores`, ranked. Where score and item fit in one number, the rest need no sorting."
parameters = ["scores"]
#}
{%- set most_billionths = ([settings.max_history, sizes.n_items] | min + 1) * highest_boost() | int * 10 ** 9 %}
{%- set last_key = sizes.n_items - 1 %}
{%- set standing = "cast(billionths as bigint) * %d + (%d - item_key)" % (sizes.n_items, last_key) %}
{%- set standings = "max(%s, %d)" % (standing, plan.list_length) %}
{% if most_billionths * sizes.n_items < 2 ** 63 -%}
    select
        active_user,
        divide(unnest({{ standings }}), {{ sizes.n_items }}) as billionths,
        {{ last_key }} - unnest({{ standings }}) % {{ sizes.n_items }} as item_key,
        -- arg_max would skip a NULL.
        nullif(unnest(arg_max(coalesce(because_key, -1), {{ standing }}, {{ plan.list_length }})), -1) as because_key,
        unnest(range(1, len({{ standings }}) + 1)) as rank
    from {{ scores }}
    group by active_user
{%- else -%}
    {{ inline("sorted_scores", scores=scores) }}
{%- endif %}
