{#
summary = """For each user or item (`side`), how far the predictions of its ratings would move \
if its `n` terms changed by its row of `own`."""
parameters = ["side", "own", "others", "n"]
#}
with moves as (
    select
        rated.{{ side }}_key,
        rated.weight,
        {{ own_part(n) }} as move
    from {{ with_lent_rows(side, others, own) }}
)

select
    {{ side }}_key,
    sum({{ weighted("move") }} * move) as squared_moves
from moves
group by {{ side }}_key
