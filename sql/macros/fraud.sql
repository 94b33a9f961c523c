{# What a sign is worth. A user is flagged once theirs add up to a decisive one. #}
{% macro points(strength) -%}
    {{ {"fair": "0.5", "decisive": "1"}[strength] }}
{%- endmacro %}

{# Fainter signs add points, but would only clutter a reason. #}
{% macro is_worth_telling(points) -%}
    round({{ points }}, 5) >= 0.2
{%- endmacro %}

{# Fewer accounts than this act alike by chance. #}
{% macro smallest_crowd() %}5{% endmacro %}

{# Two accounts that rate alike may be one household. #}
{% macro smallest_ring() %}3{% endmacro %}

{# A shorter profile says too little about its user. #}
{% macro long_profile() %}10{% endmacro %}

{# How unlikely a count this high is for a Poisson mean of `expected`, as minus the log of the odds. #}
{% macro surprise(count, expected) -%}
    case when {{ count }} > {{ expected }} then {{ count }} * ln({{ count }} / ({{ expected }})) - {{ count }} + {{ expected }} else 0 end
{%- endmacro %}

{# 1 for a place within `margin` of the top of the scale, -1 for one as near the bottom, and else 0. #}
{% macro nearest_end(place, margin) -%}
    cast(case when {{ place }} >= 1 - {{ margin }} then 1 when {{ place }} <= {{ margin }} then -1 else 0 end as tinyint)
{%- endmacro %}

{% macro extreme_name(extreme) -%}
    case when {{ extreme }} > 0 then 'highest' else 'lowest' end
{%- endmacro %}

{% macro item_name(id) -%}
    cast({{ id }} as varchar)
    {%- if dataset.title %} || coalesce((
        select ' (' || described.{{ identifier(dataset.title) }} || ')'
        from {{ dataset.catalog.table }} as described
        where described.item_id = cast({{ id }} as varchar)
    ), ''){% endif %}
{%- endmacro %}
