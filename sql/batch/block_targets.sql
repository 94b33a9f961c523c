{#
summary = "The targets in the current block of one `side`."
materialized = "inline"
#}
select * from {{ ref("targets") }}
where {{ in_block(side ~ "_key") }}
