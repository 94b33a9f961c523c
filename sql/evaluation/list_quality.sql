{#
summary = "The means over users of how well one fold's lists find their wanted items."
parameters = ["listing", "ranker", "kind"]
#}
select
    count(*) as n_users,
    avg(ndcg) as ndcg,
    avg(precision) as precision,
    avg(recall) as recall,
    avg(cast(recall > 0 as integer)) as hit_rate,
    max(n_listed_items) / {{ sizes.n_items }} as catalog_coverage
from {{ ref("user_hits", listing=listing, ranker=ranker, kind=kind) }}
