{#
summary = """The `incoming` ratings as they would be stored, each beside what the `stored` one means for it. \
A value that it lacks is the stored one's."""
parameters = ["incoming", "stored", "added", "types"]
#}
with
{% for side, type in types.items() -%}
    -- Among text ids, 42.0 and 42 are whichever of the two the model has.
    {{ side }}_spellings as (
        select
            {{ without_zero_decimals(side ~ "_id") }} as whole_id,
            list(cast({{ side }}_id as varchar) order by {{ side }}_id) as ids
        from (select distinct {{ side }}_id from {{ stored }}) as known
        where {{ (type == "varchar") | lower }}
        group by whole_id
    ),
{% endfor %}

typed as (
    select
        {% for side, type in types.items() -%}
            {%- set id = "cast(given." ~ side ~ "_id as varchar)" -%}
            cast(
                case
                    when not list_contains({{ side }}s.ids, {{ id }}) then {{ side }}s.ids[1]
                    else {{ id }}
                end as {{ type }}
            ) as {{ side }}_id,
        {% endfor -%}
        given.* exclude (user_id, item_id),  -- noqa: RF02
        coalesce(given.rated_at, given.day_first_at) as moment
    from {{ incoming }} as given
    {% for side in types -%}
        left join {{ side }}_spellings as {{ side }}s
            on {{ without_zero_decimals("given." ~ side ~ "_id") }} = {{ side }}s.whole_id
    {% endfor %}
),

compared as (
    select
        typed.* replace (
            {% for column in ["helpful_votes", "total_votes", "rated_at"] -%}
                coalesce(typed.{{ column }}, stored.{{ column }}) as {{ column }}{{ "," if not loop.last }}
            {% endfor %}
        ),
        stored.rating is null as is_new,
        typed.rating is distinct from stored.rating as is_other_rating,
        coalesce(
            typed.helpful_votes is not null and typed.helpful_votes is distinct from stored.helpful_votes
            or typed.total_votes is not null and typed.total_votes is distinct from stored.total_votes
            or typed.rated_at is not null and typed.rated_at is distinct from stored.rated_at,
            false
        ) as has_other_details,
        stored.rated_at as stored_at,
        typed.rated_at is null as is_undated,
        coalesce(added.is_after_date, false) as was_after_date
    from typed
    left join {{ stored }} as stored
        on {% for side, type in types.items() -%}
            {{ "and " if not loop.first }}typed.{{ side }}_id = cast(stored.{{ side }}_id as {{ type }})
        {% endfor %}
    left join {{ added }} as added on {{ same_pair("typed", "added") }}
)

select
    *,
    is_other_rating or has_other_details as is_change,
    coalesce(moment < stored_at or (moment = stored_at and was_after_date and is_other_rating), false)
    or row_number() over (
        partition by user_id, item_id order by moment desc nulls last, file_number desc, line desc
    ) > 1 as is_superseded,
    coalesce((day_first_at < stored_at) <> (month_first_at < stored_at), false) as is_order_unclear,
    -- An undated rating keeps the stored date, but came after the rating of that date.
    coalesce(rated_at = stored_at and (was_after_date or (is_undated and is_other_rating)), false) as is_after_date
from compared
