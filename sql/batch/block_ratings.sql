{#
summary = "The ratings in the current block of one `side`: of `every` key, or only of those with targets."
materialized = "inline"
#}
select rated.*
from {{ ref("ratings_by_item" if side == "item" else "_keyed_ratings") }} as rated
{% if not every -%}
    semi join {{ ref("block_targets", side=side) }} as targets
        on rated.{{ side }}_key = targets.{{ side }}_key
{%- endif %}
where {{ in_block("rated." ~ side ~ "_key") }}
