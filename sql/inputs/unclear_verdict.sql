{#
summary = "The first row of --verdicts that is neither yes nor no, or that contradicts an earlier row."
parameters = ["checked"]
#}
with decided as (
    select * exclude (problem) from {{ checked }}
    where problem is null and rating is not null
)

select
    file_number,
    line,
    case
        when rating not in (0, 1)
            then printf('is_fake is %.15g. Write true or 1 for a fake user, and false or 0 for a genuine one.', rating)
        when rating <> first(rating) over (partition by user_id order by file_number, line)
            then 'an earlier row gives this user the opposite verdict. Keep only the right one.'
    end as problem
from decided
qualify problem is not null
order by file_number, line
limit 1
