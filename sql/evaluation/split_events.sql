{#
summary = """All events, with fold 0 for those that are held out. A time split keeps each moment whole, and so each \
basket. The others keep each pair of user and item whole. No row order or thread count changes it."""
parameters = ["split", "seed"]
#}
{%- set pair_draw = draw(seed, "user_id, item_id") %}
select
    *,
    case
        {% if split == "time" -%}
            when occurred_at > (select quantile_disc(dated.occurred_at, 0.8) from {{ dataset.events }} as dated) then 0
        {%- elif split == "random" -%}
            when user_id is not null and {{ drawn_number(seed, "user_id, item_id") }} % 5 = 0 then 0
        {%- else -%}
            when
                user_id is not null
                and {{ pair_draw }} = min({{ pair_draw }}) over (partition by user_id)
                and {{ pair_draw }} < max({{ pair_draw }}) over (partition by user_id)
                then 0
        {%- endif %}
    end as fold
from {{ dataset.events }}
