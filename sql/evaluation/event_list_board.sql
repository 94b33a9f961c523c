{#
summary = "The `results` of each list, with the best ranker first."
parameters = ["results"]
#}
select
    list,
    ranker,
    ndcg,
    precision,
    recall,
    catalog_coverage,
    n_users,
    seconds
from {{ results }}
order by list desc, round(ndcg, 9) desc, ranker asc
