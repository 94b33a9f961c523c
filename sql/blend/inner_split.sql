{#
summary = "A fixed tenth of the training ratings in `source`, on which the blend is fitted, or the rest."
materialized = "inline"
#}
select * from {{ source }}
where {{ draw("blend", "user_id, item_id") }} {{ "<" if held_out else ">=" }} '1999'
