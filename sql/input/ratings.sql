{#
summary = "The ratings as read: the latest one for each user and item."
materialized = "table"
key = ["user_id", "item_id"]

[columns]
user_id = "Who rated."
item_id = "What was rated."
rating = "The rating as given."
helpful_votes = "Readers who found the review helpful; NULL if unknown."
total_votes = "Readers who voted on the review; NULL if unknown."
rated_at = "When it was rated, in UTC if the input had a time zone; NULL if unknown or unclear."
#}
with incoming as (
    select
        usable.user_id,
        usable.item_id,
        usable.rating,
        usable.helpful_votes,
        usable.total_votes,
        case when usable.month_first_at is null then usable.rated_at end as rated_at
    from {{ ref("usable_rows") }} as usable
    anti join {{ ref("superseded") }} as superseded
        on usable.file_number = superseded.file_number and usable.line = superseded.line
)

select * from incoming
{% if is_update -%}
    union all
    select stored.*
    from {{ ref("stored_ratings") }} as stored
    anti join incoming on stored.user_id = incoming.user_id and stored.item_id = incoming.item_id
{%- endif %}
{% if sorted %}order by user_id, item_id{% endif %}
