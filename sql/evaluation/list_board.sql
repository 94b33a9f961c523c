{#
summary = "Each ranker's mean over the folds, for each combination of the columns in `by`, the best first."
parameters = ["results", "by", "has_folds"]
#}
{%- set columns = "results." ~ by | join(", results.") %}
select
    {{ columns }},
    {% for measure in ["ndcg", "precision", "recall", "catalog_coverage"] -%}
        avg(results.{{ measure }}) as {{ measure }},
    {% endfor -%}
    cast(sum(results.n_users) as bigint) as n_users,
    {% if has_folds %}stddev_samp(results.ndcg) as ndcg_sd,{% endif %}
    sum(results.seconds) as seconds,
    avg(results.hit_rate) as hit_rate
from {{ results }} as results
group by all
order by {% if "list" in by %}results.list desc, {% endif %}round(avg(results.ndcg), 9) desc, {{ columns }}
