{#
summary = """recommendation_scores for someone who is not in the file. \
First give their ratings: set variable visitor = map {'item': 5, 'other item': 2}."""
materialized = "view"
scope = "visitor"
key = ["item_id"]
like = "recommendation_scores"
without = ["user_id"]
#}
select * exclude (user_id) from {{ ref("candidates") }}
