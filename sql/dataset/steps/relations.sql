{#
summary = "The relations that duckslope made, to tell them from anything that you add."
materialized = "table"
optional = true
parameters = ["relations", "digests"]
key = ["schema_name", "name"]

[columns]
schema_name = "main or internal."
name = "A table or view."
column_names = "Its columns."
comment_digests = "A hash of each of its comments, to tell them from yours."
#}
select
    unnest({{ literal(relations | map(attribute="schema") | list) }}) as schema_name,
    unnest({{ literal(relations | map(attribute="name") | list) }}) as name,
    unnest({{ literal(relations | map(attribute="columns") | map("list") | list) }}) as column_names,
    unnest({{ literal(digests.values() | list) }}) as comment_digests
