{#
summary = "Users who praise and pan the items that suspect accounts do. The points grow with the share."
#}
{#- How far above the usual share a user's must be to decide. Where all keep bad company, it marks nobody. -#}
{%- set decisive_excess = 0.18 %}
select
    user_id,
    -- Squared, since anyone who rates a lot meets a suspect now and then.
    power(suspect_share / (median(suspect_share) over () + {{ decisive_excess }}), 2) as points,
    case
        when {{ is_worth_telling("points") }}
            then printf('%d of their %d ratings side with suspect accounts', n_with_suspects, n_ratings)
    end as reason
from {{ ref("company") }}
qualify suspect_share > 0
