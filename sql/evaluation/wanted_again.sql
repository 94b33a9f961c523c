{#
summary = "One test purchase of an item that its user had in training; no row if there is none."
#}
select item_id from {{ ref("wanted_items") }}
where is_seen
limit 1  -- noqa: AM09
