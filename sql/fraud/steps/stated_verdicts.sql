{#
summary = "The decisions of --verdicts, also those on users who are not known yet."
materialized = "table"
optional = true
key = ["user_id"]

[columns]
user_id = "The user's id, as text."
is_fake = "True for a fake reviewer, and false for a genuine customer."
#}
select * from {{ dataset.verdicts }}
where is_fake is not null
order by user_id
