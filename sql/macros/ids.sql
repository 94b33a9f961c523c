{# True for text that a BIGINT would print back unchanged. Text that starts past the digits skips the slow cast. #}
{% macro is_plain_integer(id) -%}
    case
        when cast({{ id }} as varchar) < ':'
            then coalesce(cast(try_cast({{ id }} as bigint) as varchar) = cast({{ id }} as varchar), false)
        else false
    end
{%- endmacro %}

{# An id as text, with 42.0 as 42. #}
{% macro without_zero_decimals(id) -%}
    regexp_replace(cast({{ id }} as varchar), '^(-?[0-9]+)\.0+$', '\1')
{%- endmacro %}

{# The ids of one `side`, user or item, numbered from 0 in ascending order. #}
{% macro numbered(side, ids) -%}
    select
        {{ side }}_id,
        cast(row_number() over (order by {{ side }}_id) - 1 as integer) as {{ side }}_key
    from {{ ids }}
    order by {{ side }}_id
{%- endmacro %}

{# Whether two rows have the same user and item, whatever the types of their ids. #}
{% macro same_pair(this, other) -%}
    cast({{ this }}.user_id as varchar) = cast({{ other }}.user_id as varchar)
    and cast({{ this }}.item_id as varchar) = cast({{ other }}.item_id as varchar)
{%- endmacro %}

{% macro is_among(id, users) -%}
    coalesce(cast({{ id }} as varchar) in (select listed.user_id from {{ users }} as listed), false)
{%- endmacro %}
