{#
summary = "The first row with a problem."
materialized = "inline"
#}
select
    file_number,
    line,
    problem
from {{ ref("checked_rows") }}
where problem is not null
order by file_number, line
limit 1
