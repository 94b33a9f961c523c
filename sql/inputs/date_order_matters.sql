{#
summary = "The first row that is replaced by a later rating under one reading of the dates but not under the other."
parameters = ["checked", "user_type", "item_type"]
#}
{%- set rows = {"checked": checked, "user_type": user_type, "item_type": item_type} %}
select
    file_number,
    line
from {{ ref("superseded_rows", time="rated_at", **rows) }} as day_first
full join {{ ref("superseded_rows", time="coalesce(month_first_at, rated_at)", **rows) }} as month_first
    using (file_number, line)  -- noqa: ST07
where day_first.rating is null or month_first.rating is null
order by file_number, line
limit 1
