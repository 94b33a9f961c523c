{#
summary = "The signs that show in a user's own profile. A whole sign is worth 1 point, and half a sign 0.5."
materialized = "scratch"
#}
{% for sign in ["voted_down", "blind_pickers", "dissenters", "twins"] -%}
    select
        *,
        {{ loop.index }} as sign_number
    from {{ ref(sign) }}
    {% if not loop.last %}union all{% endif %}
{% endfor %}
