{#
summary = "The rows that one `fold` holds out, or those that it trains on."
parameters = ["folded", "fold", "held_out"]
#}
select * exclude (fold)
from {{ folded }}
where {% if held_out %}fold = {{ fold }}{% else %}fold is distinct from {{ fold }}{% endif %}
