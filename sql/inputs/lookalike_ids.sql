{#
summary = """Two ids of one `side` of the `ratings` that differ only in case, in spaces at their ends, \
or in how Unicode writes their letters; no row if there are none."""
parameters = ["ratings", "side"]
#}
{#- The characters from 0 to z. Each has a wide twin, 0xFEE0 above it. #}
{%- macro alphabet(shift) -%}
    {%- for code in range(48, 123) %}{{ "%c" % (code + shift) }}{% endfor -%}
{%- endmacro %}
with first_rows as (
    select {{ side }}_id from {{ ratings }}
    -- Enough to show a habit, and few enough not to slow a large input down.
    limit 100000  -- noqa: AM09
),

ids as (
    select distinct {{ side }}_id as id from first_rows
),

folded as (
    select
        id,
        case
            when strlen(id) = length(id) then lower(trim(id, ' ' || chr(0)))
            else lower(trim(nfc_normalize(translate(id, {{ literal(alphabet(0xFEE0)) }}, {{ literal(alphabet(0)) }}))))
        end as plain_id
    from ids
)

select
    min(id) as id,
    max(id) as other_id
from folded
group by plain_id
having count(*) > 1
order by plain_id
limit 1
