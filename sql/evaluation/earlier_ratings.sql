{#
summary = "The ratings that could have been known before the `test` events of this `split`."
parameters = ["test", "split"]
#}
select rated.*
from {{ dataset.ratings }} as rated
anti join {{ test }} as test
    on
        rated.user_id = test.user_id and rated.item_id = test.item_id
        {% if split == "time" %}and rated.rated_at is null{% endif %}
{% if split == "time" -%}
    where coalesce(rated.rated_at < (select min(later.occurred_at) from {{ test }} as later), true)
{%- endif %}
