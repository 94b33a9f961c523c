{#
summary = """Users who look like fake reviewers. A flag is a lead, not proof. They shape nobody else's lists, \
but count for predictions unless the model was built with --exclude-suspicious."""
materialized = "table"
key = ["user_id"]

[columns]
user_id = "The user."
score = "The points of their signs of fraud. Users with at least 1 point are listed."
reason = "The signs in words, and what their ring pushes or sinks."
ring = "A number shared by flagged users who push or sink the same items, from 1 for the most; NULL if there are none."
#}
{%- set items_named = 3 %}
with reasons as (
    select
        risks.user_id,
        risks.score,
        string_agg(signs.reason, '; ' order by signs.sign_number) as reason
    from {{ ref("user_risks") }} as risks
    inner join {{ ref("signs") }} as signs on risks.user_id = signs.user_id
    where risks.is_flagged
    group by risks.user_id, risks.score
),

members as (
    select distinct
        user_id,
        ring
    from {{ ref("ring_ratings") }}
),

main_items as (
    select
        *,
        count(*) over (partition by ring, is_pushed) - {{ items_named }} as n_more,
        row_number() over (partition by ring, is_pushed order by n_users desc, item_id asc) as place
    from {{ ref("ring_items") }}
    qualify place <= {{ items_named }}
),

aims as (
    select
        main_items.ring,
        main_items.is_pushed,
        case when main_items.is_pushed then 'their ring pushes ' else 'their ring sinks ' end
        || string_agg({{ item_name("main_items.item_id") }}, ', ' order by main_items.place)
        || case when main_items.n_more > 0 then printf(' and %d more', main_items.n_more) else '' end as aim
    from main_items
    group by main_items.ring, main_items.is_pushed, main_items.n_more
)

select
    reasons.user_id,
    reasons.score,
    concat_ws('; ', reasons.reason, pushed.aim, sunk.aim) as reason,
    members.ring
from reasons
left join members on reasons.user_id = members.user_id
left join aims as pushed on members.ring = pushed.ring and pushed.is_pushed
left join aims as sunk on members.ring = sunk.ring and not sunk.is_pushed
order by reasons.score desc, reasons.user_id asc
