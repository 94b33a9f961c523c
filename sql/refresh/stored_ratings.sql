{#
summary = "The previous model's ratings, with ids in the new model's types."
materialized = "inline"
#}
select * replace (cast(user_id as {{ user_type }}) as user_id, cast(item_id as {{ item_type }}) as item_id)
from {{ ref("previous_ratings") }}
