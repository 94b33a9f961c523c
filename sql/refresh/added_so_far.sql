{#
summary = """A model's `ratings` that came by an update or by SQL: those `recorded` as such and, if it `is_edited`, \
those that its `derived` tables do not hold."""
parameters = ["ratings", "recorded", "is_edited", "derived", "has_untrusted_values"]
#}
with known as (
    {% if derived -%}
        select
            cast(user_id as varchar) as user_id,
            cast(item_id as varchar) as item_id,
            rating
        from {{ derived[0] }}
        union all
        select
            cast(untrusted.user_id as varchar) as user_id,
            cast(items.item_id as varchar) as item_id,
            {{ "untrusted.rating" if has_untrusted_values else "null" }} as rating
        from {{ derived[1] }} as untrusted
        inner join {{ derived[2] }} as items on untrusted.item_key = items.item_key
    {%- else -%}
        select
            '' as user_id,
            '' as item_id,
            0 as rating
        where false
    {%- endif %}
),

added as (
    select
        cast(rated.user_id as varchar) as user_id,
        cast(rated.item_id as varchar) as item_id,
        false as is_after_date
    from {{ ratings }} as rated
    anti join known
        on
            cast(rated.user_id as varchar) = known.user_id
            and cast(rated.item_id as varchar) = known.item_id
            and (try_cast(rated.rating as double) = known.rating or known.rating is null)
    where {{ is_edited | lower }}
    {% if recorded -%}
        union all
        select
            cast(user_id as varchar) as user_id,
            cast(item_id as varchar) as item_id,
            is_after_date
        from {{ recorded }}
    {%- endif %}
)

select
    user_id,
    item_id,
    bool_or(is_after_date) as is_after_date
from added
group by user_id, item_id
