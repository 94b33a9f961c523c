{#
summary = "The keyed ratings of the active users."
#}
{{ inline("active_rows", rows=ref("keyed_ratings")) }}
