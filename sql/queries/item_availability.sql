{#
summary = "Whether one item may be listed."
parameters = ["item_id"]
#}
select count(*) > 0 as is_available
from {{ offered() }}
where item_id = {{ literal(item_id) }}
