{#
summary = """A `view` that is computed on demand, by one of two routes that give the same rows: `filtered`, for the \
users or items that a query asks for, or else one `turn` of them after another."""
parameters = ["view", "turns", "filtered", "turn"]
#}
{%- set columns = view.columns | list %}
{%- set side = turns.side %}
{%- set how_to_filter = "Add a filter such as %s_id = 42, or " % side
    ~ "list_contains(getvariable('segment'), %s_id) " % side
    ~ "for a list in a variable; a join or a subquery is no filter."
    ~ " Or read the table %s." % ("recommendations" if side == "user" else "similar_items") %}
{%- set too_large = "%s does not fit in memory for all %ss at once. %s" % (view.name, side, how_to_filter) %}
{%- set too_slow = "%s would take hours for all %ss. %s" % (view.name, side, how_to_filter) %}
{%- set n_read = "n_rows_read + (select count(*) from turns as last_turn)" %}
with route as materialized (
    {{ inline("route", view=view, query="current_query()") }}
)

{% if not turns.fits_at_once -%}
    -- Any filter that picks some of them drops this row of NULLs.
    select
        {% for column in columns -%}
            {{ column if column in view.needs_filter else "any_value(%s) as %s" % (column, column) }},
        {% endfor %}
    from ({{ inline("blank_columns", columns=columns) }})
    where (select not route.in_turns from route)
    group by {{ view.needs_filter | join(", ") }}
    -- Inside an aggregate, so that only a filter that reaches the scans comes before it.
    having max(case when {{ side }}_id is null then error({{ literal(too_large) }}) else 0 end) > 0
    union all
{% endif -%}
select * from (
    {{ filtered }}
)
union all
(
    -- Only a recursive query stops early for a LIMIT. Each turn leaves one more row, which says who is next.
    with recursive turns as (
        select
            cast(0 as bigint) as first_place,
            cast((select route.in_turns from route) as bigint) as n_places,
            cast(0 as bigint) as n_rows_read,
            {{ columns | join(", ") }}
        from ({{ inline("blank_columns", columns=columns) }})
        union all
        (
            with this_turn as materialized (
                -- The planner takes a list for one row, and so hashes what is joined to it.
                select unnest(list(queue.{{ side }}_key)) as {{ side }}_key
                from {{ ref(side ~ "_queue") }} as queue
                inner join (
                    select unnest(range(first_place, first_place + n_places)) as place from turns
                    where first_place is not null
                ) as due on queue.place = due.place
            )

            select
                first_place + n_places as first_place,
                least(4 * n_places, {{ turns.per_turn }}) as n_places,
                {% if turns.most_rows -%}
                    case
                        when {{ n_read }} > {{ turns.most_rows }} then error({{ literal(too_slow) }})
                        else {{ n_read }}
                    end as n_rows_read,
                {%- else -%}
                    n_rows_read,
                {%- endif %}
                {{ columns | join(", ") }}
            from turns
            -- Read more than once, this_turn stays a step of its own, and is the side that the joins hash.
            where first_place is not null and (select count(*) from this_turn) > 0
            union all
            select
                null as first_place,
                null as n_places,
                null as n_rows_read,
                *
            from (
                {{ turn }}
            )
        )
    )

    select {{ columns | join(", ") }} from turns
    where first_place is null and (select route.in_turns from route)
)
