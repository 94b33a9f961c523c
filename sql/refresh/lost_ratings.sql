{#
summary = "How many of the `added` pairs of a model's `stored` ratings the `incoming` ones neither hold nor supersede."
parameters = ["stored", "added", "incoming"]
#}
with at_stake as (
    select stored.*
    from {{ stored }} as stored
    semi join {{ added }} as added on {{ same_pair("stored", "added") }}
)

select
    count(*) as n_lost,
    min('user ' || cast(at_stake.user_id as varchar) || ', item ' || cast(at_stake.item_id as varchar)) as example
from at_stake
anti join {{ incoming }} as incoming
    on
        {{ same_pair("at_stake", "incoming") }}
        and (at_stake.rating = incoming.rating or at_stake.rated_at < incoming.rated_at)
