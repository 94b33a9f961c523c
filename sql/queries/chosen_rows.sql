{#
summary = """The `rows` of one list whose `listed` item meets a `condition`, and keeps within the `limits`, which have \
the most items for each value of a column. `order` says which come first."""
parameters = ["rows", "listed", "order", "condition", "limits"]
#}
with allowed as (
    select * from {{ ref("items") }}
    where {{ condition }}
),

{% for column, most in limits.items() -%}
    kept_{{ loop.index }} as (
        select entries.* from {{ rows if loop.first else "kept_%d" % loop.index0 }} as entries
        inner join allowed on entries.{{ listed }} = allowed.item_id
        qualify {{ is_within_limit(none, "allowed." ~ identifier(column), order, most) }}
    ),
{% endfor %}

chosen_items as (
    select item_id from allowed
)

select entries.* from {{ "kept_%d" % limits | length if limits else rows }} as entries
semi join chosen_items on entries.{{ listed }} = chosen_items.item_id
