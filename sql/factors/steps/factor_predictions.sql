{#
summary = """The predictions of the factors `method` for every user and item. \
Nothing is grouped, so any filter or limit is quick."""
parameters = ["method"]
#}
with each_user as (
    select
        users.user_id,
        fitted.factors[:] as factors,
        profiles.weight,
        rated.item_keys,
        rated.sieve,
        overall.mean + fitted.bias as level,
        overall.mean + profiles.bias as baseline_level
    from {{ ref("spaced_users") }} as users
    inner join {{ ref("user_factors") }} as fitted on users.user_id = fitted.user_id
    inner join {{ ref("user_profiles") }} as profiles on fitted.user_id = profiles.user_id
    left join {{ ref("rated_items") }} as rated on fitted.user_id = rated.user_id
    cross join {{ ref("overall") }} as overall
),

each_item as (
    select
        fitted.item_id,
        fitted.bias,
        fitted.factors[:] as factors,
        profiles.item_key,
        profiles.weight,
        profiles.bias as baseline_bias,
        {{ sieve_place("profiles.item_key") }} as sieve_place
    from {{ ref("item_factors") }} as fitted
    inner join {{ ref("item_profiles") }} as profiles on fitted.item_id = profiles.item_id
),

-- The factors are lists by now, since DuckDB 2 would copy an array for each pair.
pairs as (
    select
        each_user.user_id,
        each_item.item_id,
        each_user.weight = 0 or each_item.weight = 0 as is_fallback,
        each_user.level + each_item.bias + list_inner_product(each_user.factors, each_item.factors) as estimate,
        each_user.baseline_level + each_item.baseline_bias as baseline,
        each_user.weight + each_item.weight as support,
        case
            when get_bit(each_user.sieve, each_item.sieve_place) = 1
                then list_contains(each_user.item_keys, each_item.item_key)
            else false
        end as is_rated
    from each_user
    cross join each_item
)

-- The {{ method.name }} of a user or an item with no trusted rating say nothing.
select
    user_id,
    item_id,
    {{ clip("case when is_fallback then baseline else estimate end") }} as prediction,
    case when is_fallback then 0 else support end as support,
    is_fallback,
    is_rated
from pairs
