{#
summary = "The rows of all inputs. `problem` marks a bad row, and `omission` one that is rightly left out."
parameters = ["tables", "options", "layout"]
#}
with inputs as (
    -- No rows, only the columns that an input may lack.
    select
        cast(null as bigint) as helpful_votes,
        cast(null as bigint) as total_votes,
        cast(null as timestamp) as rated_at,
        cast(null as timestamp) as month_first_at,
        cast(null as double) as quantity,
        cast(null as bigint) as basket_id,
        cast(null as varchar) as event,
        false as is_anonymous
    where false
    {% for table in tables -%}
        union all by name
        select * from {{ table }}
    {% endfor %}
),

parsed as (
    select
        * exclude (is_anonymous, user_id),
        {{ "case when is_anonymous then null else user_id end" if layout.has_guests else "user_id" }} as user_id,
        case
            when problem is not null then null
            {% if layout.has_guests -%}
                when item_id is null then 'no item'
            {%- else -%}
                {% if layout.skips_missing_ids -%}
                    when user_id is null then 'no user'
                    when item_id is null then 'no item'
                {%- endif %}
                when rating is null{% if options.unrated is not none %} or rating = {{ options.unrated }}{% endif %}
                    then 'not rated'
                when is_anonymous then 'anonymous'
            {%- endif %}
        end as omission
    from inputs
)

select
    * exclude (problem),
    problem is null as is_well_formed,
    case
        when problem is not null or omission is not null then problem
        {% if options.scale -%}
            when rating not between {{ options.scale[0] }} and {{ options.scale[1] }}
                then printf(
                    'the {{ layout.nouns.rating }} %.15g is outside the scale of %.15g to %.15g',
                    rating, {{ options.scale[0] }}, {{ options.scale[1] }}
                )
        {%- endif %}
    end as problem
from parsed
