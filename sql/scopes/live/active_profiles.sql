{#
summary = "The active users' parts of the baseline."
#}
{{ inline("active_rows", rows=ref("user_profiles")) }}
