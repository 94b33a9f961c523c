{#
summary = "All that similar_items chooses from."
#}
{%- set leaves_gaps = dataset.catalog and (dataset.rules.max_per or dataset.catalog.n_available < sizes.n_items) %}
{%- set sources = ["neighbor_overlaps", "catalog_similarities"] + (["further_neighbors"] if leaves_gaps else []) %}
{% if dataset.catalog -%}
    with found as (
        {% for name in sources -%}
            select
                item_key,
                other_item_key,
                similarity
            from {{ ref(name) }}
            {% if not loop.last %}union all{% endif %}
        {% endfor %}
    ),

    merged as (
        select
            item_key,
            other_item_key,
            max(similarity) as similarity
        from found
        group by item_key, other_item_key
    )

    select merged.*
    from merged
    inner join {{ offered() }} as others on merged.other_item_key = others.item_key
    {{ max_per_clause("merged.item_key", "others", "merged.similarity desc, merged.other_item_key asc") }}
{%- else -%}
    select * from {{ ref("neighbor_overlaps") }}
{%- endif %}
