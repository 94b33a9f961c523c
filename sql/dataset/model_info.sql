{#
summary = "The format version, settings, sources and counts of this model."
materialized = "table"
key = ["key"]

[columns]
key = "The name of a fact."
value = "Its value, as text."
#}
{% for key, value in dataset.facts.items() -%}
    select
        {{ literal(key) }} as key,
        cast({{ literal(value) }} as varchar) as value
    union all
{% endfor -%}
select
    unnest([
        'scale_low', 'scale_high', 'n_ratings', 'n_trusted', 'n_skipped', 'n_users', 'n_items', 'n_suspicious',
        'ratings_checksum'
    ]) as key,
    unnest([
        printf('%.15g', overall.low),
        printf('%.15g', overall.high),
        cast((select count(*) from {{ ref("ratings") }}) as varchar),
        cast(overall.n_trusted as varchar),
        cast((select count(*) from {{ ref("skipped_rows") }}) as varchar),
        cast(overall.n_users as varchar),
        cast(overall.n_items as varchar),
        cast((select count(*) from {{ ref("suspicious_users") }}) as varchar),
        (select summed.checksum from {{ ref("checksum", ratings=ref("ratings")) }} as summed)
    ]) as value
from {{ ref("overall") }} as overall
