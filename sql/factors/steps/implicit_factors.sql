{#
summary = "What rating an item, however high or low, says about a user's terms: their bias and then their factors."
materialized = "table"
needs = ["factors"]
key = ["item_key"]

[columns]
item_key = "The item's number."
pull = "Its share in the mean of the terms' prior, times the penalty."
doubt = "How unsure its own factors are. That of the item behind a typical rating is 1."
#}
select
    item_key,
    cast([0, 0] as float[2]) as pull,
    cast(1 as double) as doubt
from {{ ref("item_keys") }}
