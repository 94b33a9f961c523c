{#
summary = "One row for each user of --verdicts."
parameters = ["checked"]
#}
select
    cast(user_id as varchar) as user_id,
    max(rating) = 1 as is_fake
from {{ checked }}
where problem is null
group by all
