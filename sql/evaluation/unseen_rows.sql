{#
summary = "The rows of a test file whose pair is not in training, where the model would have seen the answer."
materialized = "inline"
#}
select test.*
from {{ ref("test_ratings") }} as test
anti join {{ ref("training") }} as train
    on
        cast(test.user_id as {{ user_type }}) = cast(train.user_id as {{ user_type }})
        and cast(test.item_id as {{ item_type }}) = cast(train.item_id as {{ item_type }})
