{#
summary = "The orders, plays and clicks as read, with their repeats and returns."
materialized = "table"

[columns]
user_id = "Who it was; NULL for a guest."
item_id = "What was bought, played or looked at."
event = "The type of event; NULL if the input has none."
quantity = "How many, or 1 if the input does not say. Below 0 it is a return."
basket_id = "The order or session, as text; NULL if unknown."
occurred_at = "When, in UTC if the input had a time zone; NULL if unknown or unclear."
#}
select {{ event_columns() }} from {{ dataset.events }}
