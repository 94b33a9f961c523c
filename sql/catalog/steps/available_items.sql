{#
summary = "The ids of the items of a catalogue's `table` that meet a `condition`. One for which it is NULL does not."
parameters = ["table", "columns", "id_type", "condition"]
#}
with items as (
    select
        -- The shop's own column of this name has been renamed.
        {% if "item_is_available" in columns | map("lower") %}item_is_available as is_available,{% endif %}
        * replace (cast(item_id as {{ id_type }}) as item_id)
    from {{ table }}
)

select item_id from items
where {{ condition }}
