{#
summary = "What the input holds: its counts, and whether its ids are integers."
parameters = ["checked"]
#}
with checked as (
    select
        *,
        problem is null and omission is null as is_usable
    from {{ checked }}
)

select
    count(*) as n_read,
    count(problem) as n_bad,
    count(case when is_usable then 1 end) as n_usable,
    count(case when omission = 'not rated' then 1 end) as n_unrated,
    count(case when omission = 'no user' then 1 end) as n_no_user,
    count(case when omission = 'no item' then 1 end) as n_no_item,
    count(case when omission = 'anonymous' then 1 end) as n_anonymous,
    count(case when is_usable and user_id is null then 1 end) as n_guests,
    count(case when is_usable and helpful_votes > total_votes then 1 end) as n_overvoted,
    count(helpful_votes) > 0 and count(total_votes) = 0 as lacks_totals,
    {% for side in ["user", "item"] -%}
        bool_and(
            case
                when not is_usable or {{ side }}_id is null or typeof({{ side }}_id) = 'BIGINT' then true
                else {{ is_plain_integer(side ~ "_id") }}
            end
        ) as integer_{{ side }}s,
    {% endfor %}
from checked
