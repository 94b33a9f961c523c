{#
summary = "The rows of user_factors or item_factors (`side`), from the `table` of `n` terms that a fit ends with."
parameters = ["side", "table", "n"]
#}
with trusted as (
    select
        profiles.{{ side }}_id,
        coalesce(fitted.terms[:], list_resize([0], {{ n }}, 0)) as terms
    from {{ ref(side ~ "_profiles") }} as profiles
    left join {{ table }} as fitted on profiles.{{ side }}_key = fitted.key
)

select
    {{ side }}_id,
    terms[1] as bias,
    cast(terms[2:] as float[{{ n - 1 }}]) as factors
from trusted
order by {{ side }}_id
