{#
summary = """The usable rows that are not in the `overlap` of two inputs, as events. A date that could have the day or \
the month first is left out."""
parameters = ["checked", "overlap", "user_type", "item_type"]
#}
select
    cast(given.user_id as {{ user_type }}) as user_id,
    cast(given.item_id as {{ item_type }}) as item_id,
    given.event,
    coalesce(given.quantity, 1) as quantity,
    cast(given.basket_id as varchar) as basket_id,
    case when given.month_first_at is null then given.rated_at end as occurred_at
from {{ checked }} as given
anti join {{ overlap }} as repeated on given.file_number = repeated.file_number and given.line = repeated.line
where given.problem is null and given.omission is null
