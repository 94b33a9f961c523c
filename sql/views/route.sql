{#
summary = """Whether a `query` gets a `view` in turns: if it names the view, and shows no filter that DuckDB can \
pass on to the scans. Its text decides only how fast the rows come."""
parameters = ["view", "query"]
#}
{%- set id = "(" ~ view.needs_filter | join("|") ~ ")" %}
{%- set strings_and_comments = "'[^']*'|--[^\\n]*|/\\*.*?\\*/" %}
{%- set no_filters = [
    id ~ " = \\w+\\.\\w+",
    "\\w+\\.\\w+ = \\w+\\." ~ id,
    id ~ "(, [\\w.]+)*\\)? (in|=) \\( ?(select|from|with)",
    id ~ " (is not|not in|<>|! =)",
    id ~ " as " ~ id ~ "\\b",
    "\\b(select|by|using|join)\\b",
] %}
{%- set filters = [
    "\\b(where|and|or|on|having|qualify)\\b[^;]*\\b" ~ id ~ "\\b",
    "\\b" ~ id ~ " (as )?\\w+(,| from\\b).*\\bwhere\\b",
] %}
with plain as (
    select
        regexp_replace(
            replace(replace(lower({{ query }}), '"', ''), '=', ' = '),
            {{ literal("(?:%s|\\s)+" % strings_and_comments) }}, ' ', 'gs'
        ) as words
)

select
    regexp_matches(words, '(\bfrom|\bjoin|\bsummarize|\bpivot|,)[ (]*([^ ,]+\.)?{{ view.name }}\b')
    and not regexp_matches(
        regexp_replace(words, {{ literal(no_filters | join("|")) }}, ';', 'g'),
        {{ literal(filters | join("|")) }}
    ) as in_turns
from plain
