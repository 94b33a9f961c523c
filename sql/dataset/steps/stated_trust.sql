{#
summary = "The links of --network, also those of users who have no ratings."
materialized = "table"
optional = true
key = ["truster", "trustee"]

[columns]
truster = "The id of the user who trusts, as text."
trustee = "The id of the user who is trusted, as text."
trust = "How much, from 0 to 1."
#}
select * from {{ dataset.network.table }}
