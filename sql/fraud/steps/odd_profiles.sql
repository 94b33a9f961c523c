{#
summary = "The signs that show in a user's own profile. One that is enough by itself is worth 1 point."
materialized = "scratch"
#}
{% for sign in ["voted_down", "blind_pickers", "dissenters", "twins"] -%}
    select
        *,
        {{ loop.index }} as sign_number
    from {{ ref(sign) }}
    {% if not loop.last %}union all{% endif %}
{% endfor %}
