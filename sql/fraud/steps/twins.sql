{#
summary = "Users who share at least 80% of their items and ratings with another account."
#}
{#- MinHash: near-identical profiles agree on a band, so no pass over all user pairs is needed. -#}
{%- set bands = [(48271, 69621, 16807), (39373, 40692, 45991), (62089, 53668, 41358), (40014, 65539, 75037)] %}
{#- Any large multipliers and prime would do; they only scatter the hashes. -#}
{%- set mixer, prime = 2654435761, 2 ** 31 - 1 %}
{#- The share of ratings that twins have in common, which leaves room for a few changed ones. -#}
{%- set alike = 0.8 %}
{#- What marks a profile of top ratings for bestsellers, which honest users share. -#}
{%- set mostly_extreme, bestseller_raters, bestseller_share = 0.8, 20, 0.1 %}
with item_hashes as (
    select
        item_id,
        cast('0x' || left({{ draw("twins", "item_id") }}, 8) as bigint) as item_hash
    from {{ ref("item_counts") }}
),

hashed as (
    select
        judged.user_id,
        judged.rating,
        judged.extreme,
        judged.n_raters,
        greatest(
            {{ bestseller_raters }}, {{ bestseller_share }} * (select count(*) from {{ ref("user_counts") }})
        ) as n_for_bestseller,
        xor(item_hashes.item_hash, cast(coalesce(judged.place, 0) * {{ mixer }} as bigint)) as pair_hash
    from {{ ref("judged_ratings") }} as judged
    inner join item_hashes on judged.item_id = item_hashes.item_id
),

signatures as (
    select
        user_id,
        count(*) as n_items,
        (min(rating) = max(rating) or avg(abs(extreme)) >= {{ mostly_extreme }})
        and avg(n_raters) >= any_value(n_for_bestseller) as is_bland,
        -- Such profiles are alike by chance, so they must also share their least known item.
        case when is_bland then arg_min(pair_hash, n_raters * {{ prime }} + pair_hash % {{ prime }}) else 0 end
        + unnest([
            {% for band in bands -%}
                {{ loop.index }}
                {% for factor in band -%}
                    + min(pair_hash * {{ factor }} % {{ prime }}) * {{ factor }}
                {% endfor -%}
                {{ "," if not loop.last }}
            {% endfor %}
        ]) as signature
    from hashed
    group by user_id
    -- Short profiles coincide innocently, and so do those that give only bestsellers one rating.
    having count(*) >= {{ long_profile() }} and (not is_bland or min(n_raters) < any_value(n_for_bestseller))
),

candidates as (
    select distinct
        user_id,
        n_items,
        min(user_id) over (partition by signature) as first_user_id,
        arg_min(n_items, user_id) over (partition by signature) as first_n_items
    from signatures
    qualify user_id <> first_user_id
),

matches as (
    select
        candidates.user_id,
        candidates.first_user_id
    from candidates
    inner join {{ ref("ratings") }} as own on candidates.user_id = own.user_id
    inner join {{ ref("ratings") }} as theirs
        on candidates.first_user_id = theirs.user_id and own.item_id = theirs.item_id and own.rating = theirs.rating
    group by candidates.user_id, candidates.first_user_id, candidates.n_items, candidates.first_n_items
    having count(*) >= {{ alike }} * greatest(candidates.n_items, candidates.first_n_items)
),

both_ways as (
    select
        unnest([user_id, first_user_id]) as user_id,
        unnest([first_user_id, user_id]) as twin_id,
        count(*) over (partition by first_user_id) as n_twins
    from matches
)

select
    user_id,
    case when max(n_twins) >= 2 then {{ points("decisive") }} else {{ points("fair") }} end as points,
    printf(
        'one of %d accounts with almost the same ratings, such as user %s',
        max(n_twins) + 1, cast(min(twin_id) as varchar)
    ) as reason
from both_ways
group by user_id
