{# Each item's weights are fitted on this many neighbours. #}
{% macro n_neighbors() %}50{% endmacro %}

{# A top rating's preference. Preferences are whole numbers, which add up exactly in any order. #}
{% macro top_preference() %}100{% endmacro %}

{# The ridge penalty: the squared preferences of 100 top ratings. #}
{% macro ridge_penalty() %}{{ 100.0 * (top_preference() | int) ** 2 }}{% endmacro %}

{# The length of an item's preferences, as if it had 10 more top ratings, which damps a cosine on few. #}
{% macro damped_length(sum_of_squares) -%}
    sqrt({{ sum_of_squares }} + {{ 10.0 * (top_preference() | int) ** 2 }})
{%- endmacro %}

{# From 0 to 1 along `ramp`, the row of liking_ramp. #}
{% macro on_ramp(rated, ramp) -%}
    greatest(0, least(1, ({{ rated }}.rating - {{ ramp }}.bottom) / ({{ ramp }}.top - {{ ramp }}.bottom)))
{%- endmacro %}

{# A liking as a whole number, so that scores add up exactly. #}
{% macro thousandths(liking) -%}
    cast(greatest(1, {{ whole("1000 * " ~ liking) }}) as bigint)
{%- endmacro %}

{# 1 at the latest time of the row `clock`, and halved for every so many of its half-lives before that. #}
{% macro faded(time, half_lives=1) -%}
    case
        when {{ time }} > clock.now then 1
        else exp(-ln(2) / {{ half_lives }} * (epoch_us(clock.now) - epoch_us({{ time }})) / clock.half_life)
    end
{%- endmacro %}

{# People rate things long after they had them, so the times of ratings alone count for less than those of events. #}
{% macro time_weight() %}{{ 1.0 if dataset.events else 0.3 }}{% endmacro %}

{# An old liking keeps a part of its weight. Among dated likings, one with no time is of the usual age. #}
{% macro recency(time) -%}
    case when clock.now is null then 1 else 1 - 0.8 * {{ time_weight() }} * (1 - coalesce({{ faded(time) }}, 0.5)) end
{%- endmacro %}

{# A trend's half-life, as a share of the clock's. #}
{% macro trend_half_life() %}{{ 1 / 12 }}{% endmacro %}

{# An item's `recent` newcomers over the number that its `usual` share of them would give, each with one more. #}
{% macro trend_ratio(recent, usual) -%}
    ({{ recent }} + 1) / (coalesce({{ usual }} * sum({{ recent }}) over () / nullif(sum({{ usual }}) over (), 0), 0) + 1)
{%- endmacro %}

{# The most that a trend multiplies a score by. With it, a weight times a liking still fits in 32 bits. #}
{% macro highest_boost() %}4{% endmacro %}

{# Whether a user shapes other people's lists. Flagged users do not, and guests do. #}
{% macro teaches(user_id) -%}
    {%- if dataset.ratings -%}
        coalesce({{ user_id }} not in (select flagged.user_id from {{ ref("suspicious_users") }} as flagged), true)
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}

{# How many items of a history teach which items go together: all, unless that makes over 25 million pairs. #}
{% macro n_teaching() -%}
    {%- set fewest = [80, settings.max_history * 2 // 5] | max -%}
    (
        select cast(least({{ settings.max_history }}, greatest({{ fewest }}, floor(5000 / sqrt(count(*) + 1)))) as bigint)
        from {{ ref("user_sizes") }} as teachers
        where teachers.teaches
    )
{%- endmacro %}
