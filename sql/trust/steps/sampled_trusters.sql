{#
summary = "The users whose trust makes up reputations: all, or a fixed sample where all pairs would take long."
materialized = "scratch"
#}
{#- In rows of pair work: all users if they take about a second, or else a sample that grows with the ratings. -#}
{%- set affordable, sample_budget = 30000000, [10000000, 10 * sizes.n_trusted] | max %}
with costs as (
    select
        users.user_key,
        users.user_id,
        coalesce(pairing.n_rows + {{ new_pair_cost() }} * pairing.most_pairs, 0) as cost
    from {{ ref("user_keys") }} as users
    left join {{ ref("pair_work", side="user", rows="keyed_ratings") }} as pairing on users.user_key = pairing.own_key
),

sampled as (
    select user_key
    from costs
    qualify
        sum(cost) over () <= {{ affordable }}
        or sum(cost) over (order by {{ draw("trusters", "user_id") }}) - cost < {{ sample_budget }}
)

select
    user_key,
    cast(row_number() over (order by user_key) as integer) as sample_key
from sampled
