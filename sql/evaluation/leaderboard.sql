{#
summary = "The errors over all folds for each combination of the columns in `by`, the best first."
parameters = ["results", "by", "has_folds"]
#}
{%- macro errors(prefix, condition) -%}
    sum(absolute) filter (where {{ condition }}) / sum(n_test) filter (where {{ condition }}) as {{ prefix }}mae,
    sqrt(sum(squared) filter (where {{ condition }}) / sum(n_test) filter (where {{ condition }})) as {{ prefix }}rmse
{%- endmacro %}
{%- set columns = by | join(", ") %}
with folds as (
    select
        {{ columns }},
        fold,
        {{ errors("", "true") }},
        max(seconds) as seconds
    from {{ results }}
    group by {{ columns }}, fold
),

spreads as (
    select
        {{ columns }},
        sum(seconds) as seconds,
        stddev_samp(mae) as mae_sd,
        stddev_samp(rmse) as rmse_sd
    from folds
    group by {{ columns }}
),

pooled as (
    select
        {{ columns }},
        cast(sum(n_test) as bigint) as n_test,
        {{ errors("", "true") }},
        coalesce(sum(n_test) filter (where is_covered), 0) / sum(n_test) as coverage,
        cast(coalesce(sum(n_test) filter (where is_covered), 0) as bigint) as n_covered,
        {{ errors("covered_", "is_covered") }},
        cast(coalesce(sum(n_test) filter (where activity = 0), 0) as bigint) as n_cold,
        {{ errors("cold_", "activity = 0") }}
    from {{ results }}
    group by {{ columns }}
)

select
    pooled.* exclude (n_cold, cold_mae, cold_rmse),  -- noqa: RF02
    spreads.seconds,
    {% if has_folds %}spreads.mae_sd, spreads.rmse_sd,{% endif %}
    pooled.n_cold,
    pooled.cold_mae,
    pooled.cold_rmse
from pooled
natural join spreads
order by round(pooled.rmse, 9), {% for column in by %}pooled.{{ column }}{{ "," if not loop.last }}{% endfor %}
