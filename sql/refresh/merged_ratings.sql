{#
summary = "The `stored` ratings with the `matched` incoming ones that are not superseded."
parameters = ["stored", "matched", "types"]
#}
with accepted as (
    select * from {{ matched }}
    where not is_superseded
),

typed as (
    select * replace (cast(user_id as {{ types.user }}) as user_id, cast(item_id as {{ types.item }}) as item_id)
    from {{ stored }}
)

select {{ rating_columns("accepted") }} from accepted
union all
select {{ rating_columns("typed") }}
from typed
anti join accepted on typed.user_id = accepted.user_id and typed.item_id = accepted.item_id
