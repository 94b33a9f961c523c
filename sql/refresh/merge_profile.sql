{#
summary = "What the `matched` incoming ratings add and change, and the first whose unclear date decides that."
parameters = ["matched"]
#}
select
    count(*) filter (where is_new and not is_superseded) as n_added,
    count(*) filter (where is_change and not is_new and not is_superseded) as n_changed,
    count(*) filter (where is_superseded) as n_superseded,
    min([file_number, line]) filter (where is_order_unclear) as unclear_place
from {{ matched }}
