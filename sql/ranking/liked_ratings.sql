{#
summary = "The only ratings that add to a shared taste."
materialized = "inline"
#}
select * from {{ ref("ratings_by_item") }}
where taste > 0
