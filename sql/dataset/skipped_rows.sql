{#
summary = "Every input row that is not in ratings or events, and why."
materialized = "table"

[columns]
file = "The name of the input."
line = "The line in a text file; otherwise the row number."
reason = "Why the row was left out."
user_id = "The row's user, as text."
item_id = "The row's item, as text."
rating = "The row's rating, if it is a finite number."
helpful_votes = "The row's helpful votes."
total_votes = "The row's total votes."
rated_at = "The row's time."
#}
select * from {{ dataset.skipped_rows }}
