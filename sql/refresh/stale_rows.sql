{#
summary = "The `matched` incoming ratings that are older than the stored ones, as in the relation skipped_rows."
parameters = ["matched", "incoming", "file_names"]
#}
select
    cast({{ literal(file_names) }}[incoming.file_number + 1] as varchar) as file,
    incoming.line,
    'replaced by a later rating' as reason,
    cast(matched.user_id as varchar) as user_id,
    cast(matched.item_id as varchar) as item_id,
    incoming.rating,
    incoming.helpful_votes,
    incoming.total_votes,
    incoming.rated_at
from {{ incoming }} as incoming
inner join {{ matched }} as matched on incoming.file_number = matched.file_number and incoming.line = matched.line
where matched.is_superseded
