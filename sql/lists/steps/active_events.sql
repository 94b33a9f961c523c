{#
summary = "The active users' rows of event_pairs."
#}
{{ inline("active_rows", rows=ref("event_pairs")) }}
