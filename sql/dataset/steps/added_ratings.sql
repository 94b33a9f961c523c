{#
summary = "The ratings that came by an update or by SQL, which a build from other files must not lose."
materialized = "table"
needs = ["ratings"]
key = ["user_id", "item_id"]

[columns]
user_id = "Who rated."
item_id = "What was rated."
is_after_date = "True if the rating came with no date, and so is later than the rated_at that it kept."
#}
{% if dataset.added_ratings -%}
    select
        rated.user_id,
        rated.item_id,
        added.is_after_date
    from {{ ref("ratings") }} as rated
    inner join {{ dataset.added_ratings }} as added on {{ same_pair("rated", "added") }}
{%- else -%}
    select
        user_id,
        item_id,
        false as is_after_date
    from {{ ref("ratings") }}
    where false
{%- endif %}
