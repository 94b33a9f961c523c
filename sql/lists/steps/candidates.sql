{#
summary = "The ranking score of each item that an active user has not rated."
#}
{% if settings.rank_by == "prediction" -%}
    select
        user_id,
        item_id,
        round(prediction, 9) as score,
        case when false then item_id end as because_item_id,
        is_fallback
    from {{ ref("method_predictions", method=methods()[settings.method]) }}
    where not is_rated
{%- else -%}
    with parts as (
        select
            active_user,
            item_key,
            billionths / 1e9 as score,
            because_key
        from {{ ref("item_scores") }}
        union all by name
        select
            users.active_user,
            fillers.item_key,
            fillers.score
        from {{ ref("active_users") }} as users
        cross join {{ ref("popularity") }} as fillers
        union all by name
        select
            *,
            true as is_rated
        from {{ ref("rated_pairs") }}
    ),

    unrated as (
        select
            active_user,
            item_key,
            max(score) as score,
            max(because_key) as because_key
        from parts
        group by active_user, item_key
        having count(is_rated) = 0
    )

    select
        unrated.active_user as user_id,
        items.item_id,
        unrated.score,
        reasons.item_id as because_item_id,
        unrated.because_key is null as is_fallback
    from unrated
    inner join {{ ref("item_keys") }} as items on unrated.item_key = items.item_key
    left join {{ ref("item_keys") }} as reasons on unrated.because_key = reasons.item_key
{%- endif %}
