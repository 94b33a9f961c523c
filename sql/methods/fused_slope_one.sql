{#
summary = "Slope One with each deviation averaged over like-minded users, by their similarity (Jiang eq. 6-7)."
materialized = "inline"
blocks = "user"
statistics = ["similarity"]
source_kind = "item"
costly = true
#}
{%- set say = "raters.similarity * raters.their_weight * " ~ weight("theirs") %}
select
    own.{{ user }},
    raters.item_key,
    own.item_key as source_key,
    own.rating + sum({{ say }} * (raters.their_rating - theirs.rating)) / sum({{ say }}) as vote,
    own.weight as vote_weight
from {{ sliced(ref("_keyed_ratings")) }} as theirs
inner join {{ ref("own_ratings") }} as own on theirs.item_key = own.item_key{{ in_slice("theirs", "own.user_key") }}
inner join {{ ref("user_evidence", pairs=ref("user_pairs")) }} as raters
    on own.{{ user }} = raters.{{ user }} and theirs.user_key = raters.other_user_key
where raters.similarity > {{ epsilon() }}
group by own.{{ user }}, raters.item_key, own.item_key, own.rating, own.weight
