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

findings as (
    select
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
    gap is not null as is_stray
from findings
order by gap desc nulls last
limit 1
