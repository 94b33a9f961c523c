{#
summary = """The keys of all users or items (`side`), or of none if the query is answered in turns. The planner takes \
this for one row, so it hashes what is joined to it, and never all the ratings."""
parameters = ["side"]
#}
select unnest(list(known.{{ side }}_key)) as {{ side }}_key
from {{ ref(side ~ "_keys") }} as known
where (select not route.in_turns from route)
