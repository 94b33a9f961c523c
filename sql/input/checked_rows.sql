{#
summary = "The rows of all inputs. `problem` marks a bad row, and `omission` one that is rightly left out."
materialized = "inline"
#}
with parsed as (
    {% for table in tables -%}
        select
            * exclude (is_anonymous),
            case
                when problem is not null then null
                when rating is null{% if options.unrated is not none %} or rating = {{ options.unrated }}{% endif %}
                    then 'not rated'
                when is_anonymous then 'anonymous'
            end as omission
        from {{ ref(table) }}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
)

select
    * exclude (problem),
    case
        when problem is not null or omission is not null then problem
        {% if options.scale -%}
            when rating not between {{ options.scale[0] }} and {{ options.scale[1] }}
                then printf(
                    'the {{ nouns.rating }} %.15g is outside the scale of %.15g to %.15g',
                    rating, {{ options.scale[0] }}, {{ options.scale[1] }}
                )
        {%- endif %}
    end as problem
from parsed
