{#
summary = """Events that another input holds too, at least as often. Rows with no time and no basket cannot be told \
from repeats, so they all stay."""
parameters = ["checked", "has_several_files"]
#}
{%- set columns = ["user_id", "item_id", "event", "quantity", "basket_id", "rated_at"] %}
with telling as not materialized (
    select * from {{ checked }}
    where
        {{ has_several_files | lower }} and problem is null and omission is null
        and (rated_at is not null or basket_id is not null)
),

-- Few events are in two files, and a hash finds them in far less memory than their columns would.
suspects as (
    select hash({{ columns | join(", ") }}) as event_hash
    from telling
    group by event_hash
    having min(file_number) < max(file_number)
),

copies as (
    select
        telling.*,
        row_number() over (partition by {{ columns | join(", ") }}, telling.file_number order by telling.line)
            as copy_number
    from telling
    semi join suspects on hash({{ columns | join(", ") }}) = suspects.event_hash
)

select * from copies
qualify row_number() over (partition by {{ columns | join(", ") }}, copy_number order by file_number) > 1
