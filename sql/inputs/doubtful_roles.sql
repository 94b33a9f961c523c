{#
summary = "How the first rows of a file with no header speak against the order user, item, rating; NULL if they do not."
parameters = ["cells"]
#}
{#- Amazon's ids, an ISBN, an email address, or a word that gives the id away. #}
{%- set like_item = "'B[0-9A-Z]{9}|[0-9]{9}X|(?i)(item|product|prod|sku|movie|book)[_ -]?[0-9]+'" %}
{%- set like_user = "'A[0-9A-Z]{11,}|[^@ ]+@[^@ ]+|(?i)(user|customer|cust|member)[_ -]?[0-9]+'" %}
{%- set like_date = "'([0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}[./][0-9]{1,2}[./][0-9]{4})([T ].*)?'" %}
with first_rows as (
    select
        cast(user_id as varchar) as first_id,
        cast(item_id as varchar) as second_id,
        try_cast(item_id as double) as second_number,
        try_cast(rating as double) as third_number
    from {{ cells }}
    where problem is null
    -- Enough to tell, and few enough to cost nothing.
    limit 10000  -- noqa: AM09
),

shares as (
    select
        {% for place in ["first", "second"] -%}
            {% for look, pattern in [("items", like_item), ("users", like_user), ("dates", like_date)] -%}
                avg(cast(regexp_full_match({{ place }}_id, {{ pattern }}) as integer)) as {{ place }}_{{ look }},
            {% endfor %}
        {%- endfor %}
        count(second_number) = count(second_id) and max(abs(second_number)) <= 10 as second_is_small,
        bool_or(second_number <> floor(second_number)) as second_has_fractions,
        bool_and(third_number = floor(third_number)) as third_is_whole,
        count(distinct third_number) as n_third_values,
        count(distinct second_number) as n_second_values
    from first_rows
)

select
    case
        when greatest(first_items - second_items, second_users - first_users) > 0.5 then 'swapped'
        when greatest(first_dates, second_dates) > 0.5 then 'dated'
        -- A scale from 0 to 10 has eleven whole values.
        when
            second_is_small and third_is_whole
            and (second_has_fractions or (n_third_values > 11 and n_second_values <= 5))
            then 'rating_second'
    end as doubt
from shares
