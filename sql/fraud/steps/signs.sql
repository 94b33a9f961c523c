{#
summary = "Every sign of fraud that a user shows, with its points and in words."
materialized = "scratch"
#}
select * from {{ ref("odd_profiles") }}
{% for sign in ["bursts", "campaigns", "ring_members", "bad_company", "unfair_raters", "known_fakes"] -%}
    union all
    select
        *,
        {{ 4 + loop.index }} as sign_number
    from {{ ref(sign) }}
{% endfor %}
