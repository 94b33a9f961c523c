{#
summary = "The requested pairs with the tallies behind a `method`."
parameters = ["method"]
#}
with
{% for voter in method.voters -%}
    {{ voter.name }} as (
        select
            active_user as user_key,
            item_key,
            sum(weighted_votes) as weighted_votes,
            sum(support) as support
        from {{ ref("batch_tallies" if voter.statistics else "direct_tallies", method=voter) }}
        {% if voter.ranked %}where n_neighbors <= {{ settings.neighbors }}{% endif %}
        group by active_user, item_key
    ){% if not loop.last %},{% endif %}
{% endfor %}

select
    {% for voter in method.voters -%}
        {{ voter.name }}.weighted_votes as {{ voter.name }}_votes,
        {{ voter.name }}.support as {{ voter.name }}_support,
    {% endfor -%}
    requests.*
from {{ ref("requests") }} as requests
{% for voter in method.voters -%}
    left join {{ voter.name }}
        on requests.user_key = {{ voter.name }}.user_key and requests.item_key = {{ voter.name }}.item_key
{% endfor %}
