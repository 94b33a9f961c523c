{#
summary = "The ranking score of each item that an active user has not had."
#}
{% if settings.rank_by == "prediction" -%}
    with unrated as not materialized (
        select
            user_id,
            item_id,
            round(prediction, 9) as score,
            case when false then item_id end as because_item_id,
            is_fallback
        from {{ ref("method_predictions", method=methods()[settings.method]) }}
        where not is_rated
    )

    select unrated.*
    from unrated
    {% if dataset.events -%}
        inner join {{ ref("item_keys") }} as items on unrated.item_id = items.item_id
        anti join {{ ref("active_events") }} as done
            on unrated.user_id = done.active_user and items.item_key = done.item_key
    {%- endif %}
{%- else -%}
    -- Both ids are carried through each GROUP BY, so that a filter on either reaches the scans.
    with parts as (
        select
            active_user,
            item_id,
            billionths / 1e9 as score,
            because_key
        from {{ ref("item_scores", weights=ref("named_weights"), item="item_id") }}
        union all by name
        select
            users.active_user,
            fillers.item_id,
            fillers.score
        from {{ ref("active_users") }} as users
        cross join {{ ref("popularity") }} as fillers
        union all by name
        select
            rated.active_user,
            items.item_id,
            true as is_rated
        from {{ ref("seen_pairs") }} as rated
        inner join {{ ref("item_keys") }} as items on rated.item_key = items.item_key
    ),

    unrated as (
        select
            active_user,
            item_id,
            max(score) as score,
            max(because_key) as because_key
        from parts
        group by active_user, item_id
        having count(is_rated) = 0
    )

    select
        unrated.active_user as user_id,
        unrated.item_id,
        unrated.score,
        reasons.item_id as because_item_id,
        unrated.because_key is null as is_fallback
    from unrated
    left join {{ ref("item_keys") }} as reasons on unrated.because_key = reasons.item_key
{%- endif %}
