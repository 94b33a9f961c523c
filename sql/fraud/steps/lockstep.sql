{#
summary = """Users who give the same little-known items the same extreme rating as other accounts do, \
far beyond chance, and how many such partners each has."""
materialized = "scratch"
#}
{#- An item with more raters is well known. -#}
{%- set most_raters = 200 %}
{#- What partners have in common: so many ratings, such a share of the longer profile, and at odds of 1 in 400. -#}
{%- set fewest_shared, least_share, least_surprise = 3, 0.15, 6 %}
{#- A common taste also beats chance. So the share, times the multiple of chance, must reach this. -#}
{%- set least_excess = 5 %}
{#- At most this many pairs of ratings are compared, and one more for each rating. -#}
{%- set spare_pairs = 2000000 %}
with extremes as materialized (
    select
        user_id,
        item_id,
        extreme,
        count(*) over (partition by item_id, extreme) - 1 as n_others
    from {{ ref("judged_ratings") }}
    where extreme <> 0 and n_raters <= {{ most_raters }}
),

candidates as materialized (
    select
        extremes.user_id,
        counts.n_ratings,
        count(*) as n_extremes,
        -- The chance that one such rating, drawn from everyone's, agrees with one of this user's.
        sum(extremes.n_others) / sum(count(*)) over () as chance
    from extremes
    inner join {{ ref("user_counts") }} as counts on extremes.user_id = counts.user_id
    group by extremes.user_id, counts.n_ratings
    qualify n_extremes >= greatest({{ fewest_shared }}, {{ least_share }} * counts.n_ratings)
),

-- The smallest crowds say most and cost least, so they come first.
crowds as (
    select
        extremes.item_id,
        extremes.extreme,
        row_number() over smallest_first as crowd
    from extremes
    semi join candidates on extremes.user_id = candidates.user_id
    group by extremes.item_id, extremes.extreme
    having count(*) > 1
    window smallest_first as (order by count(*), extremes.item_id, extremes.extreme)
    qualify
        sum(count(*) * (count(*) - 1) / 2) over smallest_first
        <= {{ spare_pairs }} + (select count(*) from {{ ref("ratings") }})
),

members as materialized (
    select
        extremes.user_id,
        crowds.crowd
    from extremes
    inner join crowds on extremes.item_id = crowds.item_id and extremes.extreme = crowds.extreme
    semi join candidates on extremes.user_id = candidates.user_id
),

overlapping as (
    select
        this.user_id,
        other.user_id as other_user_id,
        count(*) as n_shared
    from members as this
    inner join members as other on this.crowd = other.crowd and this.user_id < other.user_id
    group by this.user_id, other.user_id
    having count(*) >= {{ fewest_shared }}
),

compared as (
    select
        overlapping.*,
        overlapping.n_shared / greatest(this.n_ratings, other.n_ratings) as share,
        greatest(this.chance * other.n_extremes, other.chance * this.n_extremes) as expected
    from overlapping
    inner join candidates as this on overlapping.user_id = this.user_id
    inner join candidates as other on overlapping.other_user_id = other.user_id
),

partners as (
    select unnest([user_id, other_user_id]) as user_id
    from compared
    where
        share >= {{ least_share }}
        and share * n_shared / expected >= {{ least_excess }}
        and {{ surprise("n_shared", "expected") }} > {{ least_surprise }}
)

select
    user_id,
    count(*) as n_partners,
    least(1, count(*) / {{ smallest_ring() }}) as suspicion
from partners
group by user_id
