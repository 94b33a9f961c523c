{#
summary = """Two ids of one `side` of the `ratings` that differ only in case, in spaces at their ends, \
or in how Unicode writes their letters; no row if there are none."""
parameters = ["ratings", "side"]
#}
{#- Each character from 0 to z has a wide twin, this far above it. #}
{%- set shift = 65248 %}
with ids as (
    select distinct {{ side }}_id as id from {{ ratings }}
),

folded as (
    select
        id,
        lower(trim(nfc_normalize(
            case
                when strlen(id) = length(id) then id
                else translate(
                    id,
                    '{% for code in range(48, 123) %}{{ "%c" % (code + shift) }}{% endfor %}',
                    '{% for code in range(48, 123) %}{{ "%c" % code }}{% endfor %}'
                )
            end
        ))) as plain_id
    from ids
)

select
    min(id) as id,
    max(id) as other_id,
    count(*) over () as n_groups
from folded
group by plain_id
having count(*) > 1
order by plain_id
limit 1
