{#
summary = "The `ratings` in the current block of one `side`: for predictions, only of keys with targets."
materialized = "inline"
#}
select rated.*
from {{ ref(ratings) }} as rated
{% if for_targets -%}
    semi join {{ ref("block_targets", side=side) }} as targets
        on rated.{{ side }}_key = targets.{{ side }}_key
{%- endif %}
where {{ in_block("rated." ~ side ~ "_key") }}
