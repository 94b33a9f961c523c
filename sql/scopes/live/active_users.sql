{#
summary = "The active users."
#}
{{ inline("active_rows", rows=ref("user_keys")) }}
