{#
summary = """The `events`, in which a basket's line with no time takes that of the same line in the `others`. \
One file may have had unclear dates, and the same order must not count twice for that."""
parameters = ["events", "others"]
#}
{%- macro same_line(this, other) -%}
    {{ this }}.basket_id = {{ other }}.basket_id
    and cast({{ this }}.item_id as varchar) = cast({{ other }}.item_id as varchar)
    and cast({{ this }}.user_id as varchar) is not distinct from cast({{ other }}.user_id as varchar)
{%- endmacro %}
with undated as (
    select * from {{ events }}
    where occurred_at is null and basket_id is not null
),

times as (
    select
        others.user_id,
        others.item_id,
        others.basket_id,
        min(others.occurred_at) as occurred_at
    from {{ others }} as others
    semi join undated on {{ same_line("others", "undated") }}
    group by others.user_id, others.item_id, others.basket_id
)

select given.* replace (coalesce(given.occurred_at, times.occurred_at) as occurred_at)
from {{ events }} as given
left join times on {{ same_line("given", "times") }}
