{#
summary = """The score of each item that a user has not rated, by key. In a block, only of those \
that could be among the user's first `list_length`."""
materialized = "inline"
#}
{%- set in_scope -%}
    {% if block and block.first_id is not none -%}
        scoped.user_id between {{ literal(block.first_id) }} and {{ literal(block.last_id) }}
    {%- else %}true{% endif %}
{%- endset %}
{%- set rated_mark = 2 ** 62 %}
{% if settings.rank_by == "prediction" -%}
    select
        scoped.user_id,
        items.item_key,
        round(scoped.prediction, 9) as score,
        cast(null as integer) as because_key,
        scoped.is_fallback
    from {{ ref("estimates_" ~ settings.method if visitor else "predictions") }} as scoped
    inner join {{ ref("_item_profiles") }} as items on scoped.item_id = items.item_id
    where {{ in_scope }} and not scoped.is_rated
{%- else -%}
    with likes as (
        select
            own.{{ user }},
            own.item_key,
            cast({{ whole("1000 * " ~ liking("own")) }} as bigint) as liking
        from {{ ref("own_ratings") }} as own
    ),

    parts as (
        -- In billionths, which add up exactly in any order.
        select
            likes.{{ user }},
            weights.other_item_key as item_key,
            cast(likes.liking * weights.weight as double) as pull,
            likes.liking * weights.weight * 2147483648 + (2147483647 - likes.item_key) as strongest
        from {{ ref("_item_weights") }} as weights
        inner join likes on weights.item_key = likes.item_key
        where likes.liking > 0
        union all
        select
            users.{{ user }},
            fillers.item_key,
            0 as pull,
            0 as strongest
        {% if block -%}
            from {{ ref("user_counts") }} as scoped
            inner join {{ ref("_user_profiles") }} as users on scoped.user_id = users.user_id
            inner join {{ ref("_popularity") }} as fillers on fillers.rank <= scoped.n_ratings + {{ list_length }}
            where {{ in_scope }}
        {%- else -%}
            from {{ ref("own_profiles") }} as users
            cross join {{ ref("_popularity") }} as fillers
        {%- endif %}
        union all
        select
            {{ "users" if block else "scoped" }}.{{ user }},
            items.item_key,
            0 as pull,
            {{ rated_mark }} as strongest
        from {{ ref("rated_pairs") }} as scoped
        inner join {{ ref("_item_profiles") }} as items on scoped.item_id = items.item_id
        {% if block %}inner join {{ ref("_user_profiles") }} as users on scoped.user_id = users.user_id{% endif %}
        where {{ in_scope }}
    ),

    unrated as (
        select
            {{ user }},
            item_key,
            sum(pull) as pull,
            max(strongest) as strongest
        from parts
        group by {{ user }}, item_key
        having max(strongest) < {{ rated_mark }}
    ),

    popular as (
        select
            item_key,
            popularity,
            round(2e7 * popularity) as bonus
        from {{ ref("_popularity") }}
    )

    select
        unrated.{{ user }},
        unrated.item_key,
        -- Fillers score 0 or less, so they follow every item with evidence.
        case when unrated.pull > 0 then (unrated.pull + popular.bonus) / 1e9 else popular.popularity - 1 end as score,
        case when unrated.pull > 0 then {{ key_of("unrated.strongest") }} end as because_key,
        unrated.pull = 0 as is_fallback
    from unrated
    inner join popular on unrated.item_key = popular.item_key
{%- endif %}
