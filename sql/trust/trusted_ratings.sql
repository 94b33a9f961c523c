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
{#- Every review starts with these votes, so that one more says little. -#}
{%- set prior_helpful, prior_total = 4, 5 %}
{#- Below this share a review is voted right down, and its weight falls steeply. -#}
{%- set voted_down = 0.3 %}
with voted as (
    select
        user_id,
        item_id,
        rating,
        {% if settings.trust == "weight" -%}
            total_votes,
        {%- endif %}
        -- Jiang eq. 1.
        case
            when total_votes > 0 and helpful_votes is not null
                then least(helpful_votes, total_votes) / total_votes
        end as trust_ratio
    from {{ ref("ratings") }}
    {% if settings.exclude_suspicious -%}
        where user_id not in (select flagged.user_id from {{ ref("suspicious_users") }} as flagged)
    {%- endif %}
),

kept as (
    select
        {% if settings.trust == "weight" -%}
            coalesce(
                (trust_ratio * total_votes + {{ prior_helpful }}) / (cast(total_votes as double) + {{ prior_total }}), 1
            ) as smoothed_ratio,
        {%- endif %}
        *
    from voted
    where
        trust_ratio >= {{ settings.min_trust }}
        {%- if settings.unvoted == "keep" %} or trust_ratio is null{% endif %}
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
        least(1, smoothed_ratio / {{ prior_helpful / prior_total }})
        * power(least(1, smoothed_ratio / {{ voted_down }}), 4) as weight
    {%- else -%}
        cast(1 as double) as weight
    {%- endif %}
from kept
