{#
summary = """Why the model's method predicts what it does: the contributions add up to the prediction."""
materialized = "view"
key = ["user_id", "item_id", "source_kind", "source_id"]
needs_filter = ["user_id"]

[columns]
user_id = "The user."
item_id = "The item."
source_kind = """baseline, item (one that the user rated), user (a neighbour), bias (the blend's correction), \
factors (what they add beside the rated items), or clip."""
source_id = "The id of that item or neighbour, as text; otherwise NULL."
contribution = "What this source adds to the prediction."
#}
{%- set chosen = methods()[settings.method] %}
with parts as (
    select
        user_id,
        item_id,
        baseline,
        unnest(['baseline', 'bias', 'clip']) as source_kind,
        {% for name in chosen.signals if name not in methods() -%}
            {{ signal_weight(chosen, name) }} * {{ name }} +  -- noqa: LT03
        {% endfor -%}
        0 as bias,
        cast(null as varchar) as source_id,
        cast(null as varchar) as voter,
        cast(null as double) as vote,
        cast(null as double) as vote_weight,
        cast(null as double) as shrinkage,
        cast(null as double) as share,
        cast(null as double) as stated
    from {{ ref("baselines", method=chosen) }}
    {% for voter in chosen.voters if voter.source_kind -%}
        union all by name
        select
            votes.active_user as user_id,
            items.item_id,
            '{{ voter.source_kind }}' as source_kind,
            cast(sources.{{ voter.source_kind }}_id as varchar) as source_id,
            '{{ voter.name }}' as voter,
            votes.vote,
            votes.vote_weight,
            {{ shrinkage(voter) }} as shrinkage,
            {{ signal_weight(chosen, voter.name) if chosen.signals else 1 }} as share
        from {{ ref(voter.name) }} as votes
        inner join {{ ref("item_keys") }} as items on votes.item_key = items.item_key
        inner join {{ ref(voter.source_kind ~ "_keys") }} as sources
            on votes.source_key = sources.{{ voter.source_kind }}_key
    {% endfor %}
    {% for voter in chosen.voters if voter.reasons -%}
        union all by name
        select
            reasons.active_user as user_id,
            items.item_id,
            reasons.source_kind,
            reasons.source_id,
            {{ signal_weight(chosen, voter.name) if chosen.signals else 1 }} * reasons.contribution as stated
        from {{ ref(voter.reasons) }} as reasons
        inner join {{ ref("item_keys") }} as items on reasons.item_key = items.item_key
    {% endfor %}
),

shares as (
    select
        user_id,
        item_id,
        source_kind,
        source_id,
        case
            when source_kind = 'baseline' then baseline
            when stated is not null then stated
            when source_kind = 'bias' and count(vote) over pair > 0 then bias
            else
                share * vote_weight * (vote - max(baseline) over pair)
                / (sum(vote_weight) over (partition by user_id, item_id, voter) + shrinkage)
        end as contribution
    from parts
    window pair as (partition by user_id, item_id)
),

merged as (
    select
        user_id,
        item_id,
        source_kind,
        source_id,
        sum(contribution) as contribution
    from shares
    group by user_id, item_id, source_kind, source_id
),

clipped as (
    select
        * exclude (contribution),
        case
            when source_kind = 'clip' then {{ clip("sum(contribution) over pair") }} - sum(contribution) over pair
            else contribution
        end as contribution
    from merged
    window pair as (partition by user_id, item_id)
)

select * from clipped
where source_kind not in ('bias', 'clip') or abs(contribution) > 1e-12  -- Less is rounding noise.
