{#
summary = "The liked items that the active users' lists start from."
#}
{{ inline("active_rows", rows=ref("histories")) }}
