{#
summary = """The `statistics` of stored `pairs`, whose two `keys` are in one direction only, and of their mirror image. \
Given a range of `first_keys`, only the pairs that start in it."""
parameters = ["pairs", "keys", "statistics"]
defaults = { first_keys = false }
#}
{%- set mirrored = {
    "deviation": "-pairs.deviation",
    "difference": "-pairs.difference",
    "like_difference": "-pairs.like_difference",
    "dislike_difference": "-pairs.dislike_difference",
    "trust": "pairs.trust_back",
} %}
select
    pairs.{{ keys[0] }},
    pairs.{{ keys[1] }},
    {% for name in statistics -%}
        pairs.{{ name }},
    {% endfor %}
from {{ pairs }} as pairs
{% if first_keys %}where {{ within("pairs." ~ keys[0], first_keys) }}{% endif %}
union all
select
    pairs.{{ keys[1] }} as {{ keys[0] }},
    pairs.{{ keys[0] }} as {{ keys[1] }},
    {% for name in statistics -%}
        {{ mirrored.get(name, "pairs." ~ name) }} as {{ name }},
    {% endfor %}
from {{ pairs }} as pairs
{% if first_keys %}where {{ within("pairs." ~ keys[1], first_keys) }}{% endif %}
