{#
summary = "The ends of the rating scale: as stated, or else the least and greatest raw rating."
#}
{% if dataset.options.scale -%}
    select
        {{ dataset.options.scale[0] }} as low,
        {{ dataset.options.scale[1] }} as high
{%- else -%}
    select
        min(rating) as low,
        max(rating) as high
    from {{ ref("ratings") }}
{%- endif %}
