{#
summary = "The unknown ids among the requests, and the types to print ids in: the model's, if they all fit."
#}
select
    {% for side in ["user", "item"] -%}
        count(distinct requests.{{ side }}_id) filter (where requests.{{ side }}_key is null) as n_unknown_{{ side }}s,
        min(cast(requests.{{ side }}_id as varchar)) filter (
            where requests.{{ side }}_key is null
        ) as unknown_{{ side }},
        case
            when
                bool_and({{ is_plain_integer("requests." ~ side ~ "_id") }})
                and typeof((select min(known.{{ side }}_id) from {{ ref(side ~ "s") }} as known)) = 'BIGINT'
                then 'bigint'
            else 'varchar'
        end as {{ side }}_type{% if not loop.last %},{% endif %}
    {% endfor %}
from {{ ref("requests") }} as requests
