{#
summary = """Evidence that the rating column holds something else, or a code or a typo among its ratings; \
no row if it looks right."""
parameters = ["checked"]
#}
with levels as (
    select
        rating,
        count(*) as n_rows,
        min(file_number * 1000000000000 + line) as first_place
    from {{ checked }}
    where problem is null and omission is null
    group by rating
),

-- Each level as the nearest of the strays, once from above and once from below.
cuts as (
    {% for side, order in [(1, "asc"), (-1, "desc")] -%}
        select
            *,
            {{ side }} * rating as outward,
            first(rating) over by_{{ order }} as far_end,
            lag(rating) over by_{{ order }} as near_end,
            row_number() over by_{{ order }} - 1 as n_other_levels,
            count(*) over () - n_other_levels as n_stray_levels,
            (sum(n_rows) over () - sum(n_rows) over by_{{ order }} + n_rows) / sum(n_rows) over () as stray_share,
            abs(rating - near_end) / nullif(abs(near_end - far_end), 0) as gap
        from levels
        window by_{{ order }} as (order by rating {{ order }})
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

-- The lowest level beside the others. Those in the lowest third of the range count as near it.
floors as (
    select
        lowest.rating,
        lowest.first_place,
        lowest.n_rows,
        min(others.rating) as low,
        max(others.rating) as high,
        count(*) as n_other_levels,
        sum(others.n_rows) as n_other_rows,
        sum(case when others.rating <= lowest.near then others.n_rows else 0 end) as n_near_rows
    from (
        select
            *,
            rating + (max(rating) over () - rating) / 3 as near
        from levels
        qualify rating = min(rating) over ()
    ) as lowest
    inner join levels as others on lowest.rating < others.rating
    group by all
),

findings as (
    -- A real end of a scale has neighbours, and 0 or -1 for 'not rated' has few.
    select
        'code' as finding,
        rating,
        first_place,
        low,
        high,
        null as gap
    from floors
    where
        rating in (0, -1) and high <= 100
        and (n_other_levels >= 3 or (n_other_levels = 2 and low - rating > 2 * (high - low)))
        and n_rows >= greatest(3, 0.02 * n_other_rows)
        and (n_rows > 4 * n_near_rows or (rating = -1 and low >= 1))
    union all
    select
        'stray' as finding,
        rating,
        first_place,
        least(far_end, near_end) as low,
        greatest(far_end, near_end) as high,
        gap
    from cuts
    where
        abs(near_end) <= 100
        and (
            (outward > 10 and gap > 2 and (n_stray_levels = 1 or stray_share <= 0.1))
            or (outward > 5 and gap > 0.9 and n_other_levels >= 4 and stray_share < 0.01)
        )
    union all
    select
        'huge' as finding,
        arg_max(rating, abs(rating)) as rating,
        arg_max(first_place, abs(rating)) as first_place,
        min(rating) as low,
        max(rating) as high,
        null as gap
    from levels
    having max(abs(rating)) > 100
)

select
    rating,
    first_place // 1000000000000 as file_number,
    first_place % 1000000000000 as line,
    low,
    high,
    finding
from findings
order by gap desc nulls last, finding asc
limit 1
