{#
summary = "The requested pairs with the tallies behind METHOD."
materialized = "inline"
#}
with
{% for voter in voters(method) -%}
    {{ voter.name }} as (
        select
            user_key,
            item_key,
            sum(weighted_votes) as weighted_votes,
            sum(support) as support
        from {{ ref("batch_" ~ voter.name) }}
        {% if voter.ranked %}where n_neighbors <= {{ settings.neighbors }}{% endif %}
        group by user_key, item_key
    ){% if not loop.last %},{% endif %}
{% endfor %}

select
    {% for voter in voters(method) -%}
        {{ voter.name }}.weighted_votes as {{ voter.name }}_votes,
        {{ voter.name }}.support as {{ voter.name }}_support,
    {% endfor -%}
    requests.*
from {{ ref("requests") }} as requests
{% for voter in voters(method) -%}
    left join {{ voter.name }}
        on requests.user_key = {{ voter.name }}.user_key and requests.item_key = {{ voter.name }}.item_key
{% endfor %}
