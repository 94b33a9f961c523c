{#
summary = """What `why` prints: the largest parts of a score first, and last the part that is not from the user's items. \
With no `user_id`, that part is all, and comes from the `listing`."""
parameters = ["user_id", "item_id", "listing"]
#}
with parts as (
    {% if user_id is none -%}
        select
            case when false then item_id end as because_item_id,
            '{{ "trend" if listing == "trending" else "popularity" }}' as reason,
            score as contribution,
            cast(null as double) as rating,
            cast(null as bigint) as n_purchases,
            cast(null as double) as quantity
        from {{ ref("item_ranking", listing=listing) }}
        where item_id = {{ literal(item_id) }}
    {%- else -%}
        select * from {{ ref("score_parts") }}
        where user_id = {{ literal(user_id) }} and item_id = {{ literal(item_id) }}
    {%- endif %}
)

select
    parts.reason,
    parts.because_item_id,
    {% if dataset.title %}items.{{ identifier(dataset.title) }} as because_title,{% endif %}
    {% if dataset.ratings %}parts.rating,{% endif %}
    {% if dataset.events %}parts.n_purchases, parts.quantity,{% endif %}
    parts.contribution
from parts
left join {{ ref("items") }} as items on parts.because_item_id = items.item_id
order by parts.because_item_id is null asc, parts.contribution desc, parts.because_item_id asc
