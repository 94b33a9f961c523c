{#
summary = "The format version, settings, sources and counts of this model."
materialized = "table"
key = ["key"]

[columns]
key = "The name of a fact."
value = "Its value, as text."
#}
{%- macro count_of(name) %}(select count(*) from {{ ref(name) }}){% endmacro %}
{%- macro one(name, value) %}(select {{ value }} from {{ ref(name) }}){% endmacro %}
{%- macro checksum_of(name) %}(select checksum from {{ ref("checksum", rows=ref(name), kind=name) }}){% endmacro %}
{%- set of_ratings = {
    "scale_low": one("overall", "printf('%.15g', low)"),
    "scale_high": one("overall", "printf('%.15g', high)"),
    "n_ratings": count_of("ratings"),
    "n_trusted": one("overall", "n_trusted"),
    "n_suspicious": count_of("suspicious_users"),
    "ratings_checksum": checksum_of("ratings"),
} if dataset.ratings else {"n_ratings": 0, "n_suspicious": 0} %}
{%- set of_events = {
    "n_events": count_of("events"),
    "events_checksum": checksum_of("events"),
} if dataset.events else {} %}
{%- set of_any = {
    "n_skipped": count_of("skipped_rows"),
    "n_users": count_of("user_keys"),
    "n_items": count_of("item_keys"),
    "latest_time": one("clock", "now"),
    "half_life_days": one("clock", "round(half_life / 86400e6, 3)"),
    "trend_strength": one("trend_strength", "strength"),
} %}
{%- set figures = dict(of_ratings, **dict(of_events, **of_any)) %}
select
    unnest({{ literal(dataset.facts.keys() | list + figures.keys() | list) }}) as key,
    unnest([
        {% for value in dataset.facts.values() %}{{ literal(value) }}, {% endfor %}
        {% for figure in figures.values() -%}
            cast({{ figure }} as varchar),
        {% endfor %}
    ]) as value
