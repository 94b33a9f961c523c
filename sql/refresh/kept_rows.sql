{#
summary = "The rows of a `relation` of the previous model, less those of the users being forgotten."
materialized = "inline"
#}
{%- macro is_forgotten(id) -%}
    coalesce(cast({{ id }} as varchar) in (select gone.user_id from {{ ref("forgotten") }} as gone), false)
{%- endmacro %}
{% if is_forgetting is not defined -%}
    select * from {{ ref("previous_" ~ relation) }}
{%- elif relation == "ratings" -%}
    select * from {{ ref("previous_ratings") }}
    where not {{ is_forgotten("user_id") }}
    order by user_id, item_id
{%- elif relation == "_stated_trust" -%}
    select * from {{ ref("previous__stated_trust") }}
    where not {{ is_forgotten("truster") }} and not {{ is_forgotten("trustee") }}
{%- else -%}
    select * replace (case when not list_contains({{ literal(named_files) }}, file) then file end as file)
    from {{ ref("previous_skipped_rows") }}
    where
        not {{ is_forgotten("user_id") }}
        -- In a bad row, the user's id may have slipped into the item's column.
        and not (
            {{ is_forgotten("item_id") }}
            and item_id not in (select cast(known.item_id as varchar) from {{ ref("previous_items") }} as known)
        )
{%- endif %}
