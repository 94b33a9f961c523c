{#
summary = "The user with the most usable rows that were not `kept`."
parameters = ["checked", "kept"]
#}
select
    cast(checked.user_id as varchar) as user_id,
    count(*) as n_repeats
from {{ checked }} as checked
anti join {{ kept }} as kept on checked.file_number = kept.file_number and checked.line = kept.line
where checked.problem is null and checked.omission is null
group by all
order by n_repeats desc, user_id asc
limit 1
