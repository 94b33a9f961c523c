{#
summary = "Trust passed on through other users, under --hops 2 or more."
materialized = "table"
optional = true
scope = "block"
blocks = "user_blocks"
parameters = ["block"]
key = ["user_key", "other_user_key"]

[columns]
user_id = "The id of the user who trusts."
user_key = "That user's number."
other_user_key = "The number of the user who is trusted."
trust = "The product of trust along the best of the shortest paths, halved for each hop after the first."
hops = "The length of that path."
#}
{#- This bounds the work on dense data. -#}
{%- set users_per_hop = 200 %}
with within_1 as (
    select
        *,
        1 as hops
    from {{ ref("strong_links") }}
    where {{ within("user_key", block.user_keys) }}
)

{% for hops in range(2, settings.hops + 1) -%}
    , paths_{{ hops }} as (
        select
            near.user_key,
            onward.other_user_key,
            max(near.trust * onward.trust / 2) as trust
        from {{ ref("strong_links") }} as onward
        inner join within_{{ hops - 1 }} as near on onward.user_key = near.other_user_key
        anti join within_{{ hops - 1 }} as known
            on near.user_key = known.user_key and onward.other_user_key = known.other_user_key
        where near.hops = {{ hops - 1 }} and onward.other_user_key <> near.user_key
        group by near.user_key, onward.other_user_key
    ),

    within_{{ hops }} as (
        select * from within_{{ hops - 1 }}
        union all
        select
            *,
            {{ hops }} as hops
        from paths_{{ hops }}
        qualify
            row_number() over (partition by user_key order by {{ rank_key("trust", "other_user_key") }} desc)
            <= {{ users_per_hop }}
    )
{% endfor %}

select
    users.user_id,
    reached.*
from within_{{ settings.hops }} as reached
inner join {{ ref("user_keys") }} as users on reached.user_key = users.user_key
where reached.hops > 1
