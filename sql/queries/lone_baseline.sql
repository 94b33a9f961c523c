{#
summary = "What `explain` prints for an unknown user or item."
parameters = ["baseline"]
#}
select
    'baseline' as source_kind,
    cast(null as varchar) as source_id,
    {{ baseline }} as contribution
