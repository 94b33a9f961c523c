{#
summary = "Internal: the links of --network, also those of users who have no ratings."
materialized = "table"
optional = true
key = ["truster", "trustee"]

[columns]
truster = "The id of the user who trusts, as text."
trustee = "The id of the user who is trusted, as text."
trust = "How much, from 0 to 1."
#}
select
    cast(user_id as varchar) as truster,
    cast(item_id as varchar) as trustee,
    coalesce(rating, 1) as trust
from {{ ref("checked_rows") }}
where problem is null and cast(user_id as varchar) <> cast(item_id as varchar)
qualify row_number() over (partition by user_id, item_id order by file_number desc, line desc) = 1
