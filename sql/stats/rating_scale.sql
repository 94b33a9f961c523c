{#
summary = "The ends of the rating scale: as stated, or else the least and greatest raw rating."
materialized = "inline"
#}
{% if options.scale -%}
    select
        {{ options.scale[0] }} as low,
        {{ options.scale[1] }} as high
{%- else -%}
    select
        min(rating) as low,
        max(rating) as high
    from {{ ref("ratings") }}
{%- endif %}
