{# Even a range that every key is in would keep DuckDB from joining by array lookup. #}
{% macro within(key, keys) -%}
    {% if keys.is_whole %}true{% else %}{{ key }} between {{ keys.first }} and {{ keys.last }}{% endif %}
{%- endmacro %}

{# Cuts rows in `key` order into blocks that cost at most about `budget`: one, or equally many for each thread. #}
{% macro block_number(key, budget) -%}
    case
        when sum(cost) over () <= {{ budget }} then 0
        else
            floor(
                (sum(cost) over (order by {{ key }}) - cost) / sum(cost) over ()
                * ceil(sum(cost) over () / {{ budget }} / {{ plan.threads }}) * {{ plan.threads }}
            )
    end
{%- endmacro %}

{# A new pair costs several times more than one more row for a known pair, and takes memory. #}
{% macro new_pair_cost() %}4{% endmacro %}
