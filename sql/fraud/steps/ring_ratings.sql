{#
summary = """The extreme ratings of flagged users for items where they give most such ratings. \
Users whom those items link are a ring. Rings are numbered from the largest."""
materialized = "scratch"
#}
{#- Each round joins what is one more item away. A longer chain stays in pieces, which bounds the work. -#}
{%- set rounds = 3 %}
with flagged as (
    select
        judged.user_id,
        judged.item_id,
        judged.extreme
    from {{ ref("judged_ratings") }} as judged
    inner join {{ ref("user_risks") }} as risks on judged.user_id = risks.user_id
    where risks.is_flagged and judged.extreme <> 0
),

targets as (
    select
        judged.item_id,
        judged.extreme,
        row_number() over (order by count(flagged.user_id) desc, judged.item_id asc, judged.extreme asc) as target
    from {{ ref("judged_ratings") }} as judged
    left join flagged on judged.user_id = flagged.user_id and judged.item_id = flagged.item_id
    where judged.extreme <> 0 and judged.item_id in (select rated.item_id from flagged as rated)
    group by judged.item_id, judged.extreme
    having count(flagged.user_id) >= greatest({{ smallest_ring() }}, count(*) / 2)
),

round_0 as (
    select
        flagged.*,
        targets.target,
        min(targets.target) over (partition by flagged.user_id) as first_target
    from flagged
    inner join targets on flagged.item_id = targets.item_id and flagged.extreme = targets.extreme
),

{% for round in range(1, rounds + 1) -%}
    round_{{ round }} as (
        select * replace (min(first_target) over (partition by user_id) as first_target)
        from (
            select * replace (min(first_target) over (partition by target) as first_target)
            from round_{{ round - 1 }}
        ) as by_target
    ),
{% endfor %}

rings as (
    select
        first_target,
        cast(row_number() over (order by count(distinct user_id) desc, first_target asc) as integer) as ring
    from round_{{ rounds }}
    group by first_target
)

select
    rings.ring,
    linked.user_id,
    linked.item_id,
    linked.extreme
from round_{{ rounds }} as linked
inner join rings on linked.first_target = rings.first_target
