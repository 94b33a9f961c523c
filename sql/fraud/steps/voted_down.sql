{#
summary = "Users whose reviews readers keep finding unhelpful. One unpopular review is not enough."
#}
{#- Enough votes that a few annoyed readers do not decide, and enough voted-down reviews to be a habit. -#}
{%- set fewest_votes, unhelpful, a_habit = 15, 0.25, 3 %}
select
    user_id,
    case
        when count(*) filter (where helpful_votes < total_votes / 2) >= {{ a_habit }} then {{ points("decisive") }}
        else {{ points("fair") }}
    end as points,
    printf(
        'readers found their reviews helpful in only %d of %d votes',
        cast(sum(least(helpful_votes, total_votes)) as bigint), cast(sum(total_votes) as bigint)
    ) as reason
from {{ ref("ratings") }}
where total_votes > 0 and helpful_votes is not null
group by user_id
having
    sum(total_votes) >= {{ fewest_votes }}
    and sum(least(helpful_votes, total_votes)) <= {{ unhelpful }} * sum(total_votes)
