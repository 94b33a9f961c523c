{#
summary = """The keys of all users or items (`side`), or of none if the query is answered in turns. The planner takes \
this for one row, so it hashes what is joined to it, and never all the ratings."""
parameters = ["side"]
#}
select cast(unnest(range(case when in_turns then 0 else {{ sizes["n_%ss" % side] }} end)) as integer) as {{ side }}_key
from route
