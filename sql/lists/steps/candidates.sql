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
    {{ inline("among_fillers", scores=ref("named_scores")) }}
{%- endif %}
