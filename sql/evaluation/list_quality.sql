{#
summary = "How well one fold's `lists` find the test items that their users liked."
parameters = ["lists"]
#}
{%- set top_quarter = sizes.low + 0.75 * (sizes.high - sizes.low) %}
with liked as (
    select
        users.user_id,
        cast(test.item_id as varchar) as item_id
    from {{ ref("wanted_pairs") }} as test
    inner join {{ ref("user_counts") }} as users on cast(test.user_id as varchar) = cast(users.user_id as varchar)
    where test.rating >= {{ top_quarter }} - {{ epsilon() }}
)

select * from ({{ inline("list_measures", wanted="liked", offered=ref(lists)) }}) as measures
