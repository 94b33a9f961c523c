{#
summary = "How much each user likes each item, above 0 and at most 1, and since when. It is all that lists learn from."
materialized = "scratch"
#}
with all_likings as (
    {{ inline(
        "combined_likings", ratings=dataset.ratings and ref("dated_ratings"), pairs=dataset.events and ref("event_pairs")
    ) }}
)

select * from all_likings
where liking > 0
