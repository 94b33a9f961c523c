{#
summary = "Internal: one row of figures on the whole model."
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
select
    (select s.low from {{ ref("rating_scale") }} as s) as low,
    (select s.high from {{ ref("rating_scale") }} as s) as high,
    sum(rated.weight * rated.rating) / sum(rated.weight) as mean,
    count(*) as n_trusted,
    bool_or(rated.weight <> 1) as weighted,
    (select count(*) from {{ ref("user_counts") }}) as n_users,
    (select count(*) from {{ ref("item_counts") }}) as n_items,
    (select cast(sum(i.n_ratings * i.n_ratings) as bigint) from {{ ref("item_counts") }} as i) as user_pair_work,
    (select cast(sum(u.n_ratings * u.n_ratings) as bigint) from {{ ref("user_counts") }} as u) as item_pair_work
from {{ ref("numbered_ratings") }} as rated
