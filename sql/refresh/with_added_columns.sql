{#
summary = "A `table` of the new model, with the columns of these `names` that a user added to the `previous` one."
parameters = ["table", "previous", "key", "names"]
#}
with added as (
    select * from {{ previous }}
    qualify row_number() over (partition by {{ key | join(", ") }} order by rowid desc) = 1
)

select
    derived.*,
    {% for name in names -%}
        added.{{ identifier(name) }},
    {% endfor %}
from {{ table }} as derived
left join added
    on
        {% for id in key -%}
            {{ "and " if not loop.first }}cast(derived.{{ id }} as varchar) = cast(added.{{ id }} as varchar)
        {% endfor %}
order by {% for id in key %}derived.{{ id }}{{ ", " if not loop.last }}{% endfor %}
