{#
summary = """The company that each user keeps: of those who take their side on an item, the share who are suspect \
and the share who are known to be genuine, as a mean over their ratings."""
materialized = "scratch"
#}
{#- A user with a verdict counts as this many without one. -#}
{%- set verdict_weight = 10 %}
{#- As if each side had so many more users, and each user so many more ratings, that say nothing. -#}
{%- set side_damping, user_damping = 0.5, 2 %}
{#- Each round passes on the shares that the last one found. More gain nothing. -#}
{%- set rounds = 2 %}
{#- A reason counts the sides that are at least this suspect. -#}
{%- set notable_share = 0.05 %}
with company_0 as (
    select
        user_id,
        0 as suspect_share,
        0 as genuine_share
    from {{ ref("user_counts") }}
),

{% for round in range(1, rounds + 1) -%}
    sources_{{ round }} as materialized (
        select
            company.user_id,
            case when verdicts.is_fake is null then 1 else {{ verdict_weight }} end as weight,
            weight * coalesce(
                cast(verdicts.is_fake as integer), greatest(company.suspect_share, lockstep.suspicion)
            ) as suspect,
            weight * coalesce(cast(not verdicts.is_fake as integer), company.genuine_share) as genuine
        from company_{{ round - 1 }} as company
        left join {{ ref("lockstep") }} as lockstep on company.user_id = lockstep.user_id
        left join {{ ref("verdicts") }} as verdicts on company.user_id = verdicts.user_id
    ),

    stances_{{ round }} as not materialized (
        select
            sources.*,
            judged.item_id,
            judged.side
        from {{ ref("judged_ratings") }} as judged
        inner join sources_{{ round }} as sources on judged.user_id = sources.user_id
        -- With no suspect and no verdict there is nothing to pass on.
        where judged.side <> 0 and (select max(known.suspect + known.genuine) > 0 from sources_1 as known)
    ),

    sides_{{ round }} as (
        select
            item_id,
            side,
            sum(suspect) as suspect,
            sum(genuine) as genuine,
            sum(weight) + {{ side_damping }} as weight
        from stances_{{ round }}
        group by item_id, side
        having max(suspect + genuine) > 0
    ),

    -- Nobody is their own company.
    totals_{{ round }} as (
        select
            own.user_id,
            count(*) filter (
                where round((sides.suspect - own.suspect) / (sides.weight - own.weight), 5) >= {{ notable_share }}
            ) as n_with_suspects,
            sum((sides.suspect - own.suspect) / (sides.weight - own.weight)) as suspect,
            sum((sides.genuine - own.genuine) / (sides.weight - own.weight)) as genuine
        from stances_{{ round }} as own
        inner join sides_{{ round }} as sides on own.item_id = sides.item_id and own.side = sides.side
        group by own.user_id
    ),

    company_{{ round }} as (
        select
            users.user_id,
            users.n_ratings,
            totals.n_with_suspects,
            coalesce(totals.suspect, 0) / (users.n_ratings + {{ user_damping }}) as suspect_share,
            coalesce(totals.genuine, 0) / (users.n_ratings + {{ user_damping }}) as genuine_share
        from {{ ref("user_counts") }} as users
        left join totals_{{ round }} as totals on users.user_id = totals.user_id
    ){{ "," if not loop.last }}
{% endfor %}

select * from company_{{ rounds }}
