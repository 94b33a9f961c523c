{#
summary = "The order in which a view goes through all users: the quickest to compute first, for the sake of previews."
materialized = "table"
key = ["user_key"]

[columns]
user_key = "The user's number."
place = "Their place in the queue, from 0."
#}
with reaches as (
    {% if dataset.ratings -%}
        select
            rated.user_key,
            sum(ceil(items.weight)) as n_shared_ratings
        from {{ ref("keyed_ratings") }} as rated
        inner join {{ ref("item_profiles") }} as items on rated.item_key = items.item_key
        group by rated.user_key
    {%- else -%}
        select
            user_key,
            n_items as n_shared_ratings
        from {{ ref("user_sizes") }}
    {%- endif %}
)

select
    users.user_key,
    row_number() over (
        -- Those who have too little in common with anyone to fill a preview go last.
        order by reaches.n_shared_ratings < 1000 nulls last, reaches.n_shared_ratings, users.user_key
    ) - 1 as place
from {{ ref("user_keys") }} as users
left join reaches on users.user_key = reaches.user_key
order by place
