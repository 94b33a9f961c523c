{#
summary = "The lists of one `ranker`, at least for the `users`: ours in a `listing`, or a plain rival of theirs."
parameters = ["listing", "ranker", "kind", "users"]
#}
{% if ranker == "most_often" -%}
    select
        had.user_id,
        items.item_id,
        row_number() over (partition by had.user_id order by had.n_purchases desc, had.item_key asc) as rank
    from {{ ref("event_pairs") }} as had
    inner join {{ ref("item_keys") }} as items on had.item_key = items.item_key
    where had.n_purchases > 0
{%- elif ranker == "chance" -%}
    {{ inline("random_lists", users=users) }}
{%- elif ranker == "popular" and kind == "ratings" -%}
    {{ inline("unseen_lists", ranking=ref("most_rated_items"), users=users) }}
{%- elif ranker in ["popular", "trending"] -%}
    {{ inline("unseen_lists", ranking=ref(ranker ~ "_items"), users=users) }}
{%- else -%}
    select * from {{ ref(listing) }}
{%- endif %}
