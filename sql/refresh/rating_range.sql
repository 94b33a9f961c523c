{#
summary = "The least and the greatest of the `ratings`."
parameters = ["ratings"]
#}
select
    min(try_cast(rating as double)) as low,
    max(try_cast(rating as double)) as high
from {{ ratings }}
