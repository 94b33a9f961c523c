{#
summary = """The score of each item that a user has not rated. In a block, only of those \
that could be among the user's first `list_length`."""
materialized = "inline"
#}
{%- set in_scope -%}
    {% if block and block.first_id is not none -%}
        user_id between {{ literal(block.first_id) }} and {{ literal(block.last_id) }}
    {%- else %}true{% endif %}
{%- endset %}
{% if settings.rank_by == "prediction" -%}
    select
        user_id,
        item_id,
        round(prediction, 9) as score,
        case when false then item_id end as because_item_id,
        is_fallback
    from {{ ref("estimates_" ~ settings.method if visitor else "predictions") }}
    where {{ in_scope }} and not is_rated
{%- else -%}
    with pulls as (
        select
            own.user_id,
            weights.other_item_key as item_key,
            -- In billionths, which add up exactly in any order.
            sum(round({{ liking("own") }} * weights.weight * 1e9)) as pull,
            max({{ rank_key(liking("own") ~ " * weights.weight", "own.item_key") }}) as strongest
        from {{ ref("own_ratings" if visitor else "_keyed_ratings") }} as own
        inner join {{ ref("_item_weights") }} as weights on own.item_key = weights.item_key
        where {{ liking("own") }} > 0
        group by own.user_id, weights.other_item_key
        having pull > 0
    ),

    parts as (
        select
            users.user_id,
            fillers.item_id
        from {{ ref("user_counts" if block else "own_profiles") }} as users
        inner join {{ ref("_popularity") }} as fillers
            on {% if block %}fillers.rank <= users.n_ratings + {{ list_length }}{% else %}true{% endif %}
        union all by name
        select
            pulls.user_id,
            items.item_id,
            pulls.pull,
            pulls.strongest
        from pulls
        inner join {{ ref("_item_profiles") }} as items on pulls.item_key = items.item_key
        union all by name
        select
            *,
            true as is_rated
        from {{ ref("rated_pairs") }}
    ),

    unrated as (
        select
            user_id,
            item_id,
            max(pull) as pull,
            max(strongest) as strongest
        from parts
        where {{ in_scope }}
        group by user_id, item_id
        having count(is_rated) = 0
    )

    select
        unrated.user_id,
        unrated.item_id,
        -- Fillers score 0 or less, so they follow every item with evidence.
        coalesce((unrated.pull + round(2e7 * popular.popularity)) / 1e9, popular.popularity - 1) as score,
        reasons.item_id as because_item_id,
        unrated.pull is null as is_fallback
    from unrated
    inner join {{ ref("_popularity") }} as popular on unrated.item_id = popular.item_id
    left join {{ ref("_item_profiles") }} as reasons on {{ key_of("unrated.strongest") }} = reasons.item_key
{%- endif %}
