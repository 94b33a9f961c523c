{#
summary = "The ranking score of each available item that an active user has not had."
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
    {% if dataset.catalog -%}
        inner join {{ offered() }} as offered on unrated.item_id = offered.item_id
    {%- endif %}
    {% if dataset.events -%}
        inner join {{ ref("item_keys") }} as items on unrated.item_id = items.item_id
        anti join {{ ref("active_events") }} as done
            on unrated.user_id = done.active_user and items.item_key = done.item_key
    {%- endif %}
{%- else -%}
    {{ inline("among_fillers", scores=ref("named_scores")) }}
{%- endif %}
