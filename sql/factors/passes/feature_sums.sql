{#
summary = "For each user or item (`side`), the weighted sums of the `n` columns of the `others` in its ratings."
parameters = ["side", "others", "n"]
#}
select
    rated.{{ side }}_key,
    {% for k in range(n) -%}
        sum({{ weighted("others.column_" ~ k) }}) as sum_{{ k }},
    {% endfor %}
from {{ with_lent_rows(side, others) }}
group by rated.{{ side }}_key
