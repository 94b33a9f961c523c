{#
summary = "A visitor has no stored `rows`."
parameters = ["rows"]
#}
select
    -1 as active_user,
    *
from {{ rows }}
where false
