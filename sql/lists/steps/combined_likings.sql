{#
summary = """The likings in some trusted `ratings` and in `pairs` of events, where the model has either. \
A rating refines an event: a low one cancels it, and the event makes up for a high one's lack of weight."""
parameters = ["ratings", "pairs"]
#}
{% if ratings -%}
    select
        rated.user_key,
        rated.item_key,
        {% if pairs -%}
            greatest(rated.weight, {{ event_liking("done") }}) * {{ on_ramp("rated", "ramp") }} as liking,
            least(rated.rated_at, done.first_at) as first_at,
            greatest(rated.rated_at, done.last_at) as last_at,
        {%- else -%}
            rated.weight * {{ on_ramp("rated", "ramp") }} as liking,
            rated.rated_at as first_at,
            rated.rated_at as last_at,
        {%- endif %}
        {{ on_ramp("rated", "ramp") }} >= 0.5 as is_liked
    from {{ ratings }} as rated
    {% if pairs -%}
        left join {{ pairs }} as done on rated.user_key = done.user_key and rated.item_key = done.item_key
    {%- endif %}
    cross join {{ ref("liking_ramp") }} as ramp
{%- endif %}
{% if ratings and pairs %}union all{% endif %}
{% if pairs -%}
    select
        done.user_key,
        done.item_key,
        {{ event_liking("done") }} as liking,
        done.first_at,
        done.last_at,
        true as is_liked
    from {{ pairs }} as done
    {% if ratings -%}
        anti join {{ ratings }} as rated on done.user_key = rated.user_key and done.item_key = rated.item_key
    {%- endif %}
{%- endif %}
