{#
summary = "The likings that shape other people's lists, which are those of users who are not flagged."
#}
select liked.*
from {{ ref("likings") }} as liked
inner join {{ ref("user_sizes") }} as users on liked.user_key = users.user_key
where users.teaches
