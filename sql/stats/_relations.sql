{#
summary = "Internal: the relations that duckslope made, to tell them from any that you add."
materialized = "table"
optional = true
key = ["name"]

[columns]
name = "A table or view in schema main."
#}
select unnest({{ literal(relations) }}) as name
