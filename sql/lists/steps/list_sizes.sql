{#
summary = "What lists are planned by, before any pair of items is computed."
#}
select
    count(*) as n_users,
    (select count(*) from {{ ref("item_keys") }}) as n_items,
    {% if dataset.events %}(select count(*) from {{ ref("events") }}) as n_events,{% endif %}
    cast(coalesce(sum(users.n_items), 0) as bigint) as n_seen,
    (select histories.n_pairs from {{ ref("history_sizes") }} as histories) as n_liked_pairs
from {{ ref("user_sizes") }} as users
