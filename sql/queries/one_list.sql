{#
summary = """What `recommend` prints: the first `n` items that meet `condition`, from the `stored` list, \
the `live` scores, the `popular` items or the `visitor`'s scores. `shown` has the label of each item column to print."""
parameters = ["origin", "n", "condition", "user_id", "shown"]
#}
with scores as (
    {% if origin == "popular" -%}
        select
            item_id,
            score,
            case when false then item_id end as because_item_id,
            true as is_fallback
        from {{ ref("popular_items") }}
    {%- elif origin == "visitor" -%}
        select * from {{ ref("visitor_scores") }}
    {%- else -%}
        select * from {{ ref("recommendations" if origin == "stored" else "recommendation_scores") }}
        where user_id = {{ literal(user_id) }}
    {%- endif %}
),

allowed as (
    select * from {{ ref("items") }}
    where {{ condition }}
)

select
    row_number() over (order by scores.score desc, scores.item_id asc) as rank,
    scores.item_id,
    {% for name, label in shown.items() %}allowed.{{ identifier(name) }} as {{ identifier(label) }}, {% endfor %}
    scores.score,
    {% if origin == "visitor" %}predicted.prediction,{% endif %}
    scores.because_item_id,
    {% if dataset.title %}reasons.{{ identifier(dataset.title) }} as because_title,{% endif %}
    scores.is_fallback
from scores
inner join allowed on scores.item_id = allowed.item_id
{% if dataset.title %}left join {{ ref("items") }} as reasons on scores.because_item_id = reasons.item_id{% endif %}
{% if origin == "visitor" -%}
    inner join {{ ref("visitor_predictions") }} as predicted on scores.item_id = predicted.item_id
{%- endif %}
order by scores.score desc, scores.item_id asc
limit {{ n }}
