{#
summary = """How far the factors move each prediction from the baseline, by source. A rated item adds what would be \
lost if its rating were the baseline's, with all items' factors held still. The rest is one row, in parts to add up."""
#}
with shifts as (
    select
        own.active_user,
        own.item_key as source_key,
        list_transform(
            ridge.inverse,
            lambda line: own.weight * own.residual * list_inner_product(line, own.regressors)  -- noqa: RF02
        ) as shift
    from {{ ref("rated_regressors") }} as own
    inner join {{ ref("ridge_inverses") }} as ridge on own.active_user = ridge.active_user
),

items as (
    select
        profiles.item_key,
        {{ regressors("fitted") }} as regressors
    from {{ ref("item_factors") }} as fitted
    inner join {{ ref("item_profiles") }} as profiles on fitted.item_id = profiles.item_id
    where profiles.weight > 0
),

by_item as (
    select
        shifts.active_user,
        items.item_key,
        cast(sources.item_id as varchar) as source_id,
        list_inner_product(shifts.shift, items.regressors) as contribution
    from shifts
    inner join {{ ref("item_keys") }} as sources on shifts.source_key = sources.item_key
    cross join items
)

select
    active_user,
    item_key,
    unnest(['item', 'factors']) as source_kind,
    unnest([source_id, null]) as source_id,
    unnest([contribution, -contribution]) as contribution
from by_item
union all
select
    votes.active_user,
    votes.item_key,
    'factors' as source_kind,
    null as source_id,
    votes.vote - ({{ baseline() }}) as contribution
from {{ ref("factors") }} as votes
inner join {{ ref("active_profiles") }} as user_profiles on votes.active_user = user_profiles.active_user
inner join {{ ref("item_profiles") }} as item_profiles on votes.item_key = item_profiles.item_key
cross join {{ ref("overall") }} as overall
