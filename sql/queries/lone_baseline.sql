{#
summary = "What `explain` prints for an unknown user or item."
parameters = ["prediction"]
#}
select
    'baseline' as source_kind,
    cast(null as varchar) as source_id,
    {{ prediction }} as contribution
