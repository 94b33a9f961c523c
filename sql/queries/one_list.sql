{#
summary = """What `recommend` prints: the first `n` items that meet `condition` and `limits`, from the `stored` list, \
the `live` scores, the `popular` or `trending` items, the scores of a `visitor` or a `basket`, or what to buy `again`. \
`shown` has the label of each item column to print."""
parameters = ["origin", "n", "condition", "limits", "user_id", "shown"]
#}
{#- The model's --max-per is among the `limits`, and must come after the condition. #}
{%- set again = "repeat_scores" if dataset.rules.max_per else "buy_again" %}
{%- set of_a_user = {"stored": "recommendations", "live": "recommendation_scores", "again": again} %}
{%- set predicts = origin == "visitor" and dataset.ratings %}
{%- set explains = origin != "again" %}
with offers as (
    {% if origin in ("popular", "trending") -%}
        select
            item_id,
            score,
            case when false then item_id end as because_item_id,
            true as is_fallback
        from {{ ref("item_ranking", listing=origin) if dataset.rules.max_per else ref(origin ~ "_items") }}
    {%- elif origin in ("visitor", "basket") -%}
        select * from {{ ref(origin ~ "_scores") }}
    {%- else -%}
        select * from {{ ref(of_a_user[origin]) }}
        where user_id = {{ literal(user_id) }}
    {%- endif %}
),

chosen as (
    {%- set order = "entries.score desc, entries.item_id asc" %}
    {{ inline("chosen_rows", rows="offers", listed="item_id", order=order, condition=condition, limits=limits) }}
)

select
    row_number() over (order by scores.score desc, scores.item_id asc) as rank,
    scores.item_id,
    {% for name, label in shown.items() %}items.{{ identifier(name) }} as {{ identifier(label) }}, {% endfor %}
    scores.score,
    {% if predicts %}predicted.prediction,{% endif %}
    {% if explains -%}
        scores.because_item_id,
        {% if dataset.title %}reasons.{{ identifier(dataset.title) }} as because_title,{% endif %}
        scores.is_fallback
    {%- else -%}
        scores.n_purchases,
        scores.last_at
    {%- endif %}
from chosen as scores
inner join {{ ref("items") }} as items on scores.item_id = items.item_id
{% if dataset.title and explains -%}
    left join {{ ref("items") }} as reasons on scores.because_item_id = reasons.item_id
{%- endif %}
{% if predicts -%}
    inner join {{ ref("visitor_predictions") }} as predicted on scores.item_id = predicted.item_id
{%- endif %}
order by scores.score desc, scores.item_id asc
limit {{ n }}
