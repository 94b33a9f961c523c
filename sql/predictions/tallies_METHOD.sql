{#
summary = "The votes of METHOD, added up for each user and item."
materialized = "inline"
#}
select
    {{ user }},
    item_key,
    {% if block and method.ranked -%}
        -- One pass serves a sweep: each vote goes to the smallest neighbourhood that includes it.
        case
            {% for count in neighbor_counts | sort -%}
                when neighbor_rank <= {{ count }} then {{ count }}
            {% endfor %}
        end as n_neighbors,
    {%- endif %}
    sum(vote_weight * vote) as weighted_votes,
    cast(sum(vote_weight) as double) as support
from {{ ref(method.name) }}
group by all
