{#
summary = """The `incoming` events, less those that are `stored`. An event that comes three times and is stored twice \
is new once."""
parameters = ["incoming", "stored"]
#}
with known as (
    select
        stored.*,
        count(*) as n_copies
    from {{ stored }} as stored
    semi join {{ incoming }} as incoming on {{ same_event("stored", "incoming") }}
    group by all
),

numbered as (
    select
        *,
        row_number() over (partition by {{ event_columns() }}) as copy_number
    from {{ incoming }}
)

select numbered.* exclude (copy_number)  -- noqa: RF02
from numbered
left join known on {{ same_event("numbered", "known") }}
where numbered.copy_number > coalesce(known.n_copies, 0)
