{#
summary = """How far each trial of the `pairs` is ahead of its rival on the same users, and whether that is beyond \
the noise. A user's ratings go together, so users are the independent cases."""
parameters = ["scores", "pairs", "measure", "by_activity"]
#}
{#- With fewer users the standard error is itself too unsure. -#}
{%- set least_users = 30 %}
{#- With enough users any gain is beyond the noise. Under this share of the figure, nobody would notice it. -#}
{%- set least_share = 0.0025 %}
with per_user as (
    select
        trial,
        user_hash,
        {{ "activity" if by_activity else "0" }} as band,
        sum(weight) as weight,
        sum(total) / sum(weight) as score
    from {{ scores }}
    group by all
),

paired as (
    select
        own.trial,
        own.band,
        own.weight,
        own.score,
        other.score as rival_score
    from {{ pairs }} as pairs
    inner join per_user as own on pairs.trial = own.trial
    inner join per_user as other
        on pairs.rival = other.trial and own.user_hash = other.user_hash and own.band = other.band
),

means as (
    select
        trial,
        band,
        count(*) as n_users,
        weighted_avg(score, weight) as score,
        weighted_avg(rival_score, weight) as rival_score
    from paired
    group by trial, band
),

differences as (
    select
        means.*,
        sqrt(
            sum(power(paired.weight * (paired.score - paired.rival_score - (means.score - means.rival_score)), 2))
            * means.n_users / nullif(means.n_users - 1, 0)
        ) / sum(paired.weight) as standard_error
    from means
    inner join paired on means.trial = paired.trial and means.band = paired.band
    group by means.trial, means.band, means.n_users, means.score, means.rival_score
),

gains as (
    select
        trial,
        band as activity,
        n_users,
        {% if measure == "rmse" -%}
            sqrt(rival_score) as rival_figure,
            round(sqrt(rival_score) - sqrt(score), 12) as gain,
            -- Two squares differ by the difference of their roots times the sum of their roots.
            round(2 * standard_error / greatest(sqrt(rival_score) + sqrt(score), 1e-12), 12) as margin
        {%- else -%}
            rival_score as rival_figure,
            round(score - rival_score, 12) as gain,
            round(2 * standard_error, 12) as margin
        {%- endif %}
    from differences
)

select
    trial,
    activity,
    gain,
    margin,
    case
        when n_users < {{ least_users }} then 'unsure'
        when abs(gain) <= margin then 'noise'
        when abs(gain) < {{ least_share }} * rival_figure then 'slight'
        when gain > 0 then 'better'
        else 'worse'
    end as verdict
from gains
