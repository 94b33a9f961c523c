{#
summary = "The numbers of the slices into which Spark splits a join."
materialized = "scratch"
#}
select cast(range as integer) as slice from range({{ n_slices() }})
