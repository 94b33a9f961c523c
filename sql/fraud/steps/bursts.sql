{#
summary = """Users who gave an item an extreme rating on a day when implausibly many did. \
Launches and sales do that too, so it counts only if the item's other ratings point the other way."""
#}
{#- Odds of one in 65 million, since every item and day is a trial. -#}
{%- set least_surprise = 18 %}
{#- As a share of the scale: more than a star and a half of five. -#}
{%- set contrary_gap = 0.4 %}
with dated as (
    select * from {{ ref("judged_ratings") }}
    where day is not null
),

days as (
    select
        day,
        count(*) / sum(count(*)) over () as share_of_traffic
    from dated
    group by day
),

items as (
    select
        item_id,
        count(*) as n_ratings,
        sum(place) as total_place
    from dated
    group by item_id
),

crowds as (
    select
        item_id,
        extreme,
        day,
        count(*) as n_users,
        sum(place) as total_place,
        sum(count(*)) over (partition by item_id, extreme) as n_ever
    from dated
    where extreme <> 0
    group by item_id, extreme, day
),

sudden as (
    select crowds.*
    from crowds
    inner join days on crowds.day = days.day
    inner join items on crowds.item_id = items.item_id
    where
        crowds.n_users >= {{ smallest_crowd() }}
        and {{ surprise("crowds.n_users", "crowds.n_ever * days.share_of_traffic") }} > {{ least_surprise }}
        and items.n_ratings - crowds.n_users >= {{ smallest_crowd() }}
        and abs(
            crowds.total_place / crowds.n_users
            - (items.total_place - crowds.total_place) / greatest(1, items.n_ratings - crowds.n_users)
        ) > {{ contrary_gap }}
)

select
    dated.user_id,
    {{ points("decisive") }} as points,
    printf(
        'one of %d accounts that gave item %s the %s rating on %s',
        sudden.n_users, {{ item_name("sudden.item_id") }}, {{ extreme_name("sudden.extreme") }},
        cast(sudden.day as varchar)
    ) as reason
from dated
inner join sudden on dated.item_id = sudden.item_id and dated.extreme = sudden.extreme and dated.day = sudden.day
qualify row_number() over (partition by dated.user_id order by sudden.n_users desc, sudden.item_id asc) = 1
