{#
summary = "The first row with a problem."
parameters = ["checked"]
#}
select
    file_number,
    line,
    problem,
    is_well_formed as is_off_scale
from {{ checked }}
where problem is not null
order by file_number, line
limit 1
