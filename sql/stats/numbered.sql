{#
summary = "The ids of one `side`, user or item, numbered from 0 in ascending order."
materialized = "inline"
#}
select
    {{ side }}_id,
    cast(row_number() over (order by {{ side }}_id) - 1 as integer) as {{ side }}_key
from {{ ref(side ~ "_counts") }}
