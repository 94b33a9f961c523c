{#
summary = "Statistics of each pair of users in one direction, which halves the work of a large batch."
materialized = "scratch"
blocks = "user"
#}
select {{ needed_columns("user_key", "other_user_key") }}
from {{ ref("rating_pairs_of_users", half=true) }}
