{#
summary = "Users whose reviews readers keep finding unhelpful. One unpopular review is not enough."
#}
select
    user_id,
    case when count(*) filter (where helpful_votes < total_votes / 2) >= 3 then 1 else 0.5 end as points,
    printf(
        'readers found their reviews helpful in only %d of %d votes',
        cast(sum(least(helpful_votes, total_votes)) as bigint), cast(sum(total_votes) as bigint)
    ) as reason
from {{ ref("ratings") }}
where total_votes > 0 and helpful_votes is not null
group by user_id
having sum(total_votes) >= 15 and sum(least(helpful_votes, total_votes)) <= 0.25 * sum(total_votes)
