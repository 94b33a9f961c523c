{#
summary = """Ratings that the same user replaced: the latest by `time` wins, then the later row. \
In an update, also those dated before the stored one."""
materialized = "inline"
#}
with
{% if is_update -%}
    stored_times as (
        select
            user_id,
            item_id,
            rated_at as stored_at
        from {{ ref("stored_ratings") }}
    ),
{%- endif %}

-- Grouping on one number is much faster. Pairs that merely share a hash are told apart below.
repeated as (
    select hash(user_id, item_id) as pair_hash
    from {{ ref("usable_rows") }}
    group by pair_hash
    having count(*) > 1
)

select usable.*
from {{ ref("usable_rows") }} as usable
semi join repeated on hash(usable.user_id, usable.item_id) = repeated.pair_hash
qualify
    row_number() over (
        partition by usable.user_id, usable.item_id
        order by {{ time }} desc nulls last, usable.file_number desc, usable.line desc
    ) > 1
{% if is_update -%}
    union
    select usable.*
    from {{ ref("usable_rows") }} as usable
    semi join stored_times as stored
        on usable.user_id = stored.user_id and usable.item_id = stored.item_id and stored.stored_at > {{ time }}
{%- endif %}
