{#
summary = "The added ratings of a model that has had no ratings."
#}
select
    '' as user_id,
    '' as item_id,
    false as is_after_date
where false
