{#
summary = "The tallies of a `method` for all targets."
materialized = "scratch"
scope = "batch"
blocks = "target_blocks"
parameters = ["method"]
#}
{% if method.ranked -%}
    -- One pass serves a sweep: each vote goes to the smallest neighbourhood that includes it.
    with banded as (
        select
            *,
            case
                {% for count in plan.neighbor_counts -%}
                    when neighbor_rank <= {{ count }} then {{ count }}
                {% endfor %}
            end as n_neighbors
        from {{ ref(method.name) }}
    )

    {{ inline("tallies", votes="banded", band="n_neighbors") }}
{%- else -%}
    {{ inline("tallies", votes=ref(method.name)) }}
{%- endif %}
