{#
summary = "The rating that the model's own method predicts for every known user and item."
materialized = "view"
like = "predictions_baseline"
needs_filter = ["user_id"]
#}
{{ inline(methods()[settings.method].view, method=methods()[settings.method]) }}
