{#
summary = "What `explain` prints: the baseline, then the largest contributions first, then any clipping."
parameters = ["user_id", "item_id"]
#}
select
    why.source_kind,
    why.source_id,
    {% if dataset.title %}items.{{ identifier(dataset.title) }} as title,{% endif %}
    why.contribution
from {{ ref("explanations") }} as why
left join {{ ref("items") }} as items on why.source_kind = 'item' and why.source_id = cast(items.item_id as varchar)
where why.user_id = {{ literal(user_id) }} and why.item_id = {{ literal(item_id) }}
order by
    why.source_kind <> 'baseline' asc,
    why.source_kind = 'clip' asc,
    round(abs(why.contribution), 9) desc,
    why.source_id asc
