{#
summary = "The `statistics` of each of the block's users with every other, which a large batch has stored."
parameters = ["statistics", "block"]
#}
{% if plan.stored_user_statistics -%}
    {%- set pairs, keys = ref("stored_user_pairs"), ["active_user", "other_user_key"] -%}
    {{ inline("mirrored_pairs", pairs=pairs, keys=keys, statistics=statistics, first_keys=block.user_keys) }}
{%- else -%}
    {{ inline("user_pair_statistics", statistics=statistics) }}
{%- endif %}
