{#
summary = "The `stored` ratings with the `matched` incoming ones that are not superseded."
parameters = ["stored", "matched", "types"]
#}
with accepted as (
    select * from {{ matched }}
    where not is_superseded
)

select {{ rating_columns("accepted") }} from accepted
union all
select {{ rating_columns("typed") }}
from {{ ref("with_id_types", rows=stored, types=types) }} as typed
anti join accepted on typed.user_id = accepted.user_id and typed.item_id = accepted.item_id
