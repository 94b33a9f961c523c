{#
summary = "How alike two users rate the items that both have rated."
materialized = "view"
key = ["user_id", "other_user_id"]
needs_filter = ["user_id"]

[columns]
user_id = "One user."
other_user_id = "Another user, with at least one item in common."
pearson = "Correlation around each user's overall mean (Jiang eq. 4); NULL if either never leaves that mean."
n_items = "Items that both rated."
cosine = "The same expression on the ratings themselves (Jiang eq. 5)."
#}
select
    this.user_id,
    other.user_id as other_user_id,
    -- Jiang eq. 4, where `centered` is a rating minus its user's mean.
    {{ correlation("centered") }} as pearson,
    count(*) as n_items,
    -- Jiang eq. 5.
    {{ correlation("rating") }} as cosine
from {{ ref("active_ratings") }} as this
inner join {{ ref("keyed_ratings") }} as other
    on this.item_key = other.item_key and this.user_key <> other.user_key
group by this.user_id, other.user_id
