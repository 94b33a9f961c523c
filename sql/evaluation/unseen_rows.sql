{#
summary = "The rows of a test file whose pair is not in training, where the model would have seen the answer."
parameters = ["test", "training", "types"]
#}
select {{ rating_columns("test") }}
from {{ test }} as test
anti join {{ training }} as train
    on
        cast(test.user_id as {{ types.user }}) = cast(train.user_id as {{ types.user }})
        and cast(test.item_id as {{ types.item }}) = cast(train.item_id as {{ types.item }})
