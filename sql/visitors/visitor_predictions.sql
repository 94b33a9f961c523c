{#
summary = """Predictions for someone who is not in the file. \
First give their ratings: set variable visitor = map {'item': 5, 'other item': 2}."""
materialized = "view"
visitor = true
key = ["item_id"]
like = "predictions_baseline"
without = ["user_id"]
#}
select * exclude (user_id) from {{ ref("estimates_" ~ settings.method) }}
