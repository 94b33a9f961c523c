{#
summary = "Internal: trusted_ratings with integer keys, which join faster than ids."
materialized = "table"
key = ["user_key", "item_key"]

[columns]
user_id = "The user's own id, so that a filter on it reaches this table."
user_key = "The user's number."
item_key = "The item's number."
rating = "The trusted rating."
centered = "The trusted rating minus the user's weighted mean."
weight = "How much the rating counts."
residual = "The trusted rating minus the baseline."
residual_steps = "The residual as a whole number of _overall.step."
taste = "The user's liking of the item, about 100 for a top rating, and less from users who rate a lot."
#}
with users as materialized (
    select
        profiles.*,
        counts.n_ratings,
        {{ drawn_number("user", "profiles.user_id") }} as lot,
        power(2, {{ whole("log2(overall.n_trusted / overall.n_users / counts.n_ratings)") }} / 4) as say
    from {{ ref("_user_profiles") }} as profiles
    inner join {{ ref("user_counts") }} as counts on profiles.user_id = counts.user_id
    cross join {{ ref("_overall") }} as overall
),

items as materialized (
    select
        item_key,
        {{ drawn_number("item", "item_id") }} as lot
    from {{ ref("_item_profiles") }}
),

past_history as (
    select
        rated.user_key,
        rated.item_key
    from {{ ref("numbered_ratings") }} as rated
    inner join users on rated.user_key = users.user_key
    inner join items on rated.item_key = items.item_key
    where
        users.n_ratings > {{ settings.max_history }} and {{ liking("rated") }} > 0
        {% if not list_length %}and false  -- No list will read the tastes.{% endif %}
    qualify
        row_number() over (
            partition by rated.user_key
            order by {{ liking("rated") }} desc, users.lot * items.lot % 268435399 asc, rated.item_key asc
        ) > {{ settings.max_history }}
)

-- Item pairs are summed from whole numbers, which add up exactly in any order and which few new ratings change.
select
    user_profiles.user_id,
    rated.*,
    rated.rating - ({{ baseline() }}) as residual,
    {{ whole("(rated.rating - (" ~ baseline() ~ ")) / overall.step") }} as residual_steps,
    case
        when past_history.user_key is null then {{ whole("100 * " ~ liking("rated") ~ " * user_profiles.say") }} else 0
    end as taste
from {{ ref("numbered_ratings") }} as rated
inner join users as user_profiles on rated.user_key = user_profiles.user_key
inner join {{ ref("_item_profiles") }} as item_profiles on rated.item_key = item_profiles.item_key
left join past_history on rated.user_key = past_history.user_key and rated.item_key = past_history.item_key
cross join {{ ref("_overall") }} as overall
order by rated.user_key, rated.item_key
