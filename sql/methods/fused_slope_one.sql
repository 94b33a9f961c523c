{#
summary = "Slope One with each deviation averaged over like-minded users, by their similarity (Jiang eq. 6-7)."
parameters = ["method"]

[method]
side = "user"
statistics = ["similarity"]
source_kind = "item"
costly = true
#}
{%- set neighbors = ref("user_pairs", statistics=method.statistics) %}
{%- set influence = "raters.similarity * raters.their_weight * " ~ weight("theirs") %}
select
    own.active_user,
    raters.item_key,
    own.item_key as source_key,
    own.rating + sum({{ influence }} * (raters.their_rating - theirs.rating)) / sum({{ influence }}) as vote,
    own.weight as vote_weight
from {{ ref("keyed_ratings") }} as theirs
inner join {{ ref("active_ratings") }} as own on theirs.item_key = own.item_key
inner join {{ ref("user_evidence", pairs=neighbors, value="rating") }} as raters
    on own.active_user = raters.active_user and theirs.user_key = raters.other_user_key
where raters.similarity > {{ epsilon() }}
group by own.active_user, raters.item_key, own.item_key, own.rating, own.weight
