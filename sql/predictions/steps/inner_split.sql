{#
summary = """A fixed tenth of the ratings, which are `held_out` to fit on, or the rest. \
In a large set it is a tenth of some users' only, which is enough for a few weights."""
parameters = ["held_out"]
#}
{%- set a_tenth = "%x" % (2 ** 16 // 10) %}
{%- set enough_ratings = 2000000 %}
select * from {{ ref("ratings") }}
where
    {% if not held_out %}not{% endif %} (
        {{ draw("blend", "user_id, item_id") }} < '{{ a_tenth }}'
        {% if sizes.n_trusted > enough_ratings -%}
            and {{ drawn_number("blend", "user_id") }} < {{ 2 ** 28 * enough_ratings // sizes.n_trusted }}
        {%- endif %}
    )
