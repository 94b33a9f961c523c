{#
summary = """recommendation_scores for what is not in the file yet. \
First give the ratings: set variable visitor = map {'item': 5, 'other item': 2}; or the events: \
set variable visitor_events = [{'item_id': 'item'}]. To add them to a known user's history, set visitor_id too."""
materialized = "view"
scope = "visitor"
key = ["item_id"]
like = "recommendation_scores"
without = ["user_id"]
#}
select * exclude (user_id) from {{ ref("candidates") }}
