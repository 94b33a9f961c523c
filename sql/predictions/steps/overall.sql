{#
summary = "One row of figures on the whole model."
materialized = "table"

[columns]
low = "The bottom of the rating scale."
high = "The top of the rating scale."
mean = "The weighted mean of all trusted ratings."
n_trusted = "Trusted ratings."
weighted = "Whether any rating has a weight other than 1."
n_users = "Known users."
n_items = "Known items."
user_pair_work = "Ordered pairs of ratings that share an item: the work of comparing all users."
item_pair_work = "Ordered pairs of ratings that share a user: the work of comparing all items."
#}
with figures as (
    select
        sum(weight * rating) / sum(weight) as mean,
        count(*) as n_trusted,
        bool_or(weight <> 1) as weighted
    from {{ ref("centered_ratings") }}
)

select
    scale.low,
    scale.high,
    figures.mean,
    figures.n_trusted,
    figures.weighted,
    (select count(*) from {{ ref("user_keys") }}) as n_users,
    (select count(*) from {{ ref("item_keys") }}) as n_items,
    (select cast(sum(i.n_ratings * i.n_ratings) as bigint) from {{ ref("item_counts") }} as i) as user_pair_work,
    (select cast(sum(u.n_ratings * u.n_ratings) as bigint) from {{ ref("user_counts") }} as u) as item_pair_work
from figures
cross join {{ ref("rating_scale") }} as scale
