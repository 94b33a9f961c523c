{#
summary = "The users and items of an input that lists pairs to predict."
parameters = ["checked"]
#}
select
    file_number,
    line,
    user_id,
    item_id
from {{ checked }}
where problem is null
