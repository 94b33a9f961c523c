{#
summary = "What the users being predicted for have rated, trusted or not."
materialized = "inline"
#}
-- Not from `ratings`, which a client's own temporary table of that name would stand in for.
{% for source in (["visitor_ratings"] if visitor else ["_keyed_ratings", "_untrusted_pairs"]) -%}
    select
        {{ user }},
        item_key
    from {{ ref(source) }}
    {% if block %}where {{ in_block("user_key") }}{% endif %}
    {% if not loop.last %}union all{% endif %}
{% endfor %}
