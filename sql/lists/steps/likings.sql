{#
summary = "How much each user likes each item, above 0 and at most 1, and since when. It is all that lists learn from."
materialized = "scratch"
#}
with
{% if dataset.events -%}
    teaching_pairs as not materialized (
        select * from {{ ref("event_pairs") }}
        where {{ teaches("user_id") }}
    ),
{%- endif %}

all_likings as (
    {{ inline(
        "combined_likings", ratings=dataset.ratings and ref("dated_ratings"), pairs=dataset.events and "teaching_pairs"
    ) }}
)

select * from all_likings
where liking > 0
