{#
summary = "Any item, or none if the query is answered in turns."
#}
select * from {{ ref("item_keys") }}
where (select not in_turns from route)
