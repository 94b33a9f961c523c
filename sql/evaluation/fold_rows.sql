{#
summary = "The rows that one `fold` holds out, or those that it trains on."
materialized = "inline"
#}
select * exclude (fold)
from {{ ref("folds") }}
where {% if held_out %}fold = {{ fold }}{% else %}fold is distinct from {{ fold }}{% endif %}
