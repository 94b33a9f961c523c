{#
summary = "The most likings that lists are made from, and the most ordered pairs of them that share a user."
#}
select
    cast(coalesce(sum(least(n_items, {{ settings.max_history }})), 0) as bigint) as n_ratings,
    cast(coalesce(sum(power(least(n_items, {{ n_teaching() }}), 2)), 0) as bigint) as n_pairs
from {{ ref("user_sizes") }}
