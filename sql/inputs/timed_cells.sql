{#
summary = """The `cells` with `parsed_time`, which is NULL where rated_at cannot be read, and `month_first_at`, \
the other reading of an unclear date. `times` is the row of time_form."""
parameters = ["cells", "kinds", "times"]
#}
-- noqa: disable=RF03
{%- set from_number = number_as_time("try_cast(rated_at as double)", times.number_form) %}
{% if kinds.rated_at == "text" -%}
    with cut as (
        select
            *,
            case when {{ is_iso_time() }} then try_cast(rated_at as timestamp) else {{ from_number }} end as plain_time,
            case when plain_time is null and try_cast(rated_at as double) is null then {{ time_parts() }} end as parts
        from {{ cells }}
    ),

    clocked as (
        select
            *,
            case
                when parts.clock = '' then time '00:00'
                when parts.half <> ''
                    then cast(try_strptime(
                        parts.clock || ' ' || parts.half || 'm', ['%I:%M %p', '%I:%M:%S %p', '%I:%M:%S.%n %p']
                    ) as time)
                when parts.clock is not null
                    then cast(try_strptime(
                        replace(parts.clock, ',', '.'), ['%H:%M', '%H:%M:%S', '%H:%M:%S.%n', '%H%M%S']
                    ) as time)
            end as clock,
            to_microseconds(epoch_us(clock)) as since_midnight,
            case
                when {{ is_local_date() }}
                    then {{ as_local_date("%m/%d" if times.date_order == "month-first" else "%d/%m") }}
                else {{ as_clear_date() }}
            end as day,
            {% if times.is_unclear -%}
                case when {{ is_local_date() }} then {{ as_local_date("%m/%d") }} end as other_day,
            {%- endif %}
        from cut
    )

    select
        *,
        -- A year of fewer digits is a slip.
        coalesce(plain_time, case when year(day) >= 1000 then {{ on_day("day") }} end) as parsed_time,
        {% if times.is_unclear %}{{ on_day("other_day") }} as month_first_at,{% endif %}
    from clocked
{%- else -%}
    select
        *,
        {{ "rated_at" if kinds.rated_at == "time" else from_number }} as parsed_time
    from {{ cells }}
{%- endif %}
