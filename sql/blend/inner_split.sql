{#
summary = """A fixed tenth of the training ratings in `source`, on which the blend is fitted, or the rest. \
Past 2 million ratings it is a tenth of some users' only, which is enough for a few weights."""
materialized = "inline"
#}
select * from {{ source }}
where
    {% if not held_out %}not{% endif %} (
        {{ draw("blend", "user_id, item_id") }} < '1999'
        {% if shape.n_trusted > 2000000 -%}
            and {{ drawn_number("blend", "user_id") }} < {{ 2 ** 28 * 2000000 // shape.n_trusted }}
        {%- endif %}
    )
