{#
summary = "What lists are planned by, before any pair of items is computed."
#}
select
    count(*) as n_users,
    (select count(*) from {{ ref("item_keys") }}) as n_items,
    (select count(*) from {{ ref("item_keys") }}) as n_paired_items,
    {% if dataset.events %}(select count(*) from {{ ref("events") }}) as n_events,{% endif %}
    cast(sum(users.n_items) as bigint) as n_seen,
    (select histories.n_pairs from {{ ref("history_sizes") }} as histories) as n_liked_pairs
from {{ ref("user_sizes") }} as users
