{#
summary = """For each user or item (`side`): its squared errors, the doubt about the `others` in its ratings, \
and the evidence for raising each of its `n` `own` terms. The others have their terms, and then their doubt. \
Their bias includes the mean rating."""
parameters = ["side", "own", "others", "n"]
#}
with errors as (
    select
        rated.{{ side }}_key,
        rated.weight,
        rated.rating - others.column_0 - ({{ own_part(n) }}) as error,
        others.*
    from {{ with_lent_rows(side, others, own) }}
)

select
    {{ side }}_key,
    sum({{ weighted("error") }} * error) as squared_errors,
    sum({{ weighted("column_" ~ n) }}) as doubt,
    sum({{ weighted("error") }}) as evidence_0,
    {% for k in range(1, n) -%}
        sum({{ weighted("error") }} * column_{{ k }}) as evidence_{{ k }},
    {% endfor %}
from errors
group by {{ side }}_key
