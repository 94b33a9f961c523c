{#
summary = "The rows of all inputs. `problem` marks a bad row; `is_unrated` marks one that holds no rating."
materialized = "inline"
#}
with parsed as (
    {% for table in tables -%}
        select
            *,
            rating is null
            {%- if options.unrated is not none %} or rating = {{ options.unrated }}{% endif %} as is_unrated
        from {{ ref(table) }}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
)

select
    * exclude (problem),
    case
        when problem is not null or is_unrated then problem
        {% if options.scale -%}
            when rating not between {{ options.scale[0] }} and {{ options.scale[1] }}
                then printf(
                    'the {{ nouns.rating }} %g is outside the scale of %g to %g',
                    rating, {{ options.scale[0] }}, {{ options.scale[1] }}
                )
        {%- endif %}
        when abs(rating) > {{ max_rating }}
            then printf('the rating %g is past the limit of %g', rating, {{ max_rating }})
    end as problem
from parsed
