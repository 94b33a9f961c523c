{#
summary = """For each user or item (`side`): its squared errors, the doubt about the `others` in its ratings, \
and the evidence for raising each of its `n` `own` terms. The others have their terms, and then their doubt."""
parameters = ["side", "own", "others", "n"]
#}
with errors as (
    select
        rated.{{ side }}_key,
        {{ weight("rated") }} as weight,
        rated.rating - overall.mean - others.column_0 - ({{ own_part(n) }}) as error,
        others.*
    from {{ with_lent_rows(side, others, own) }}
    cross join {{ ref("overall") }} as overall
)

select
    {{ side }}_key,
    sum(weight * error * error) as squared_errors,
    sum(weight * column_{{ n }}) as doubt,
    sum(weight * error) as evidence_0,
    {% for k in range(1, n) -%}
        sum(weight * error * column_{{ k }}) as evidence_{{ k }},
    {% endfor %}
from errors
group by {{ side }}_key
