{#
summary = "The ratings that the model learns from, after helpfulness votes are applied (Jiang eq. 1)."
materialized = "table"
key = ["user_id", "item_id"]

[columns]
user_id = "Who rated."
item_id = "What was rated."
rating = "The rating as given."
trust_ratio = "Helpful votes over total votes, at most 1; NULL if nobody voted."
trusted_rating = "The rating that every formula reads: times trust_ratio under --trust scale."
weight = "How much the rating counts, above 0 and at most 1. Below 1 only under --trust weight."
#}
with voted as (
    select
        user_id,
        item_id,
        rating,
        case
            when total_votes > 0 and helpful_votes is not null
                then least(helpful_votes, total_votes) / total_votes
        end as trust_ratio,
        -- Every review starts with 4 helpful votes of 5, so that one vote says little.
        coalesce((trust_ratio * total_votes + 4) / (cast(total_votes as double) + 5), 1) as smoothed
    from {{ ref("ratings") }}
    {% if settings.exclude_suspicious -%}
        where user_id not in (select flagged.user_id from {{ ref("suspicious_users") }} as flagged)
    {%- endif %}
)

select
    user_id,
    item_id,
    rating,
    trust_ratio,
    {% if settings.trust == "scale" -%}
        rating * coalesce(trust_ratio, 1) as trusted_rating,
    {%- else -%}
        rating as trusted_rating,
    {%- endif %}
    {% if settings.trust == "weight" -%}
        -- Gentle for an unpopular review, which is usually honest; steep for one that is voted right down.
        least(1, smoothed / 0.8) * power(least(1, smoothed / 0.3), 4) as weight
    {%- else -%}
        cast(1 as double) as weight
    {%- endif %}
from voted
where
    trust_ratio >= {{ settings.min_trust }}
    {%- if settings.unvoted == "keep" %} or trust_ratio is null{% endif %}
