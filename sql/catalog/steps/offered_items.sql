{#
summary = "The items that may be listed, with what lists need of their popularity."
materialized = "table"
optional = true
key = ["item_id"]

[columns]
item_id = "The item."
item_key = "The item's number."
share = "As in popularity."
recent = "As in popularity."
score = "As in popularity."
bonus = "As in popularity, with what a new item borrows from its lookalikes."
limit_group = "The same number for the items that --max-per counts together; NULL if it does not limit this one."
group_rank = "Its place by score in that group, from 1."
rank = "Its place by score, from 1. An item that is past the limit of its group adds nothing to the count."
#}
{%- set column, most = dataset.rules.max_per or (none, 1) %}
with lent as (
    select
        loans.item_key,
        sum(round(loans.share * lenders.bonus)) as bonus
    from {{ ref("loans") }} as loans
    inner join {{ ref("popularity") }} as lenders on loans.lender_key = lenders.item_key
    group by loans.item_key
),

grouped as (
    select
        popular.item_id,
        popular.item_key,
        popular.share,
        popular.recent,
        popular.score,
        popular.bonus + coalesce(lent.bonus, 0) as bonus,
        {% if column -%}
            case
                when given.{{ identifier(column) }} is not null
                    then min(popular.item_key) over (partition by given.{{ identifier(column) }})
            end as limit_group
        {%- else -%}
            cast(null as integer) as limit_group
        {%- endif %}
    from {{ ref("popularity") }} as popular
    semi join {{ dataset.catalog.available }} as available on popular.item_id = available.item_id
    inner join {{ dataset.catalog.table }} as given on cast(popular.item_id as varchar) = given.item_id
    left join lent on popular.item_key = lent.item_key
),

placed as (
    select
        *,
        case
            when limit_group is null then 1
            else row_number() over (partition by limit_group order by score desc, item_key asc)
        end as group_rank
    from grouped
)

select
    *,
    count(*) filter (where group_rank <= {{ most }}) over (order by score desc, item_key asc) as rank
from placed
order by item_key
