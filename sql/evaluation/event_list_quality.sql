{#
summary = """How well one `ranker` finds the test purchases: the new ones in the `listing` recommendations, and all of \
them in buy_again."""
parameters = ["listing", "ranker"]
#}
with wanted as (
    select * from {{ ref("wanted_items") }}
    {% if listing == "recommendations" %}where not is_seen{% endif %}
),

offered as (
    {% if ranker == "default" -%}
        select * from {{ ref(listing) }}
    {%- elif ranker == "most_often" -%}
        select
            had.user_id,
            items.item_id,
            row_number() over (partition by had.user_id order by had.n_purchases desc, had.item_key asc) as rank
        from {{ ref("event_pairs") }} as had
        inner join {{ ref("item_keys") }} as items on had.item_key = items.item_key
        where had.n_purchases > 0
    {%- else -%}
        {{ inline("unseen_lists", ranking=ref(ranker ~ "_items")) }}
    {%- endif %}
)

select * from ({{ inline("list_measures", wanted="wanted", offered="offered") }}) as measures
