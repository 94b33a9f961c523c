{#
summary = "The tables and views that a user reads, the important ones first, each with the first sentence of its comment."
parameters = ["database"]
#}
{%- set important = [
    "recommendations", "recommendation_reasons", "recommendation_scores", "buy_again", "similar_items",
    "bought_together", "trending_items", "popular_items", "visitor_scores", "predictions", "explanations",
    "visitor_predictions", "items", "users", "suspicious_users", "ring_items", "ratings", "events",
] %}
with listed as (
    select
        database_name,
        schema_name,
        table_name as relation,
        'table' as kind,
        comment
    from system.main.duckdb_tables()
    union all
    select
        database_name,
        schema_name,
        view_name as relation,
        'view' as kind,
        comment
    from system.main.duckdb_views()
)

select
    relation,
    kind,
    regexp_replace(comment, '\.\s+[A-Za-z].*', '.', 's') as summary
from listed
-- Format 1 kept its internal tables in main, under such names.
where database_name = {{ literal(database) }} and schema_name = 'main' and not starts_with(relation, '_')
order by list_position({{ literal(important) }}, relation) nulls last, starts_with(relation, 'predictions_'), relation
