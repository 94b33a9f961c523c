{#
summary = "A seeded `share` of the training rows. A larger share includes every smaller one."
parameters = ["training", "share", "seed"]
#}
select * from {{ training }}
qualify
    row_number() over (order by {{ draw("share " ~ seed, "user_id, item_id") }}) - 1
    < {{ share }} * count(*) over ()
