{#
summary = "Each user's ratings that lie furthest from the baseline, in item order. They make up most of a covariance."
materialized = "scratch"
#}
{%- set n_kept = 200 %}
{%- set distance = "abs(" ~ weight("rated") ~ " * rated.residual)" %}
{%- set priority = rank_key("%s / (1 + %s)" % (distance, distance), "rated.item_key") %}
with cutoffs as (
    select
        rated.user_key,
        list_min(max({{ priority }}, {{ n_kept }})) as least_priority
    from {{ ref("keyed_ratings") }} as rated
    group by rated.user_key
)

select
    rated.user_key,
    rated.item_key,
    rated.weight,
    rated.residual
from {{ ref("keyed_ratings") }} as rated
inner join cutoffs on rated.user_key = cutoffs.user_key
where {{ priority }} >= cutoffs.least_priority
order by rated.item_key, rated.user_key
