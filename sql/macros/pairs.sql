{# Aggregates over two ratings, `this` and `other`, that share a user or an item. #}

{% macro pair_weight() -%}
    {% if sizes.weighted %}sum(this.weight * other.weight){% else %}count(*){% endif %}
{%- endmacro %}

{% macro pair_sum(term) -%}
    {% if sizes.weighted %}sum(this.weight * other.weight * ({{ term }})){% else %}sum({{ term }}){% endif %}
{%- endmacro %}

{% macro pair_mean(term) -%}
    {{ pair_sum(term) }} / {{ pair_weight() }}
{%- endmacro %}

{# Jiang eq. 2 for two items; for two users, how much higher the first one rates. #}
{% macro deviation() -%}
    {{ pair_mean("this.rating - other.rating") }}
{%- endmacro %}

{# Pearson (Jiang eq. 4) on `centered`, cosine (eq. 5) on `rating`. #}
{% macro correlation(column) -%}
    {%- set these_squares = pair_sum("this." ~ column ~ " * this." ~ column) -%}
    {%- set other_squares = pair_sum("other." ~ column ~ " * other." ~ column) -%}
    case
        when
            {{ these_squares }} > {{ epsilon() }}
            and {{ other_squares }} > {{ epsilon() }}
            then
                {{ pair_sum("this." ~ column ~ " * other." ~ column) }}
                / sqrt(
                    {{ these_squares }}
                    * {{ other_squares }}
                )
    end
{%- endmacro %}

{# Kumar eq. 2-4: how well the trustee's ratings, moved to the truster's mean, guess the truster's. #}
{% macro trust(truster, trustee) -%}
    {%- set guess = truster ~ ".rating - " ~ truster ~ ".centered + " ~ trustee ~ ".centered" -%}
    {#- Clipped through its distances from the scale's ends, which is much faster than least() and greatest(). -#}
    {%- set twice_the_miss -%}
        (abs({{ guess }} - {{ low() }}) - abs({{ guess }} - {{ high() }})
        + ({{ low() }} + {{ high() }}) - 2 * {{ truster }}.rating)
    {%- endset -%}
    greatest(0, 1 - {{ pair_mean(twice_the_miss ~ " * " ~ twice_the_miss) }} / coalesce(4 * power({{ span() }}, 2), 1))
{%- endmacro %}

{# One statistic of two users. #}
{% macro user_statistic(name) -%}
    {%- if name == "pair_weight" -%} {{ pair_weight() }}
    {%- elif name == "deviation" -%} {{ deviation() }}
    {%- elif name == "similarity" -%} {{ correlation("centered" if settings.similarity == "pearson" else "rating") }}
    {%- elif name == "trust" -%} {{ trust("this", "other") }}
    {%- elif name == "trust_back" -%} {{ trust("other", "this") }}
    {%- elif name == "covariance" -%} {{ pair_sum("this.residual * other.residual") }}
    {%- endif -%}
{%- endmacro %}

{# One statistic of two items. They are sums, not means, which compress far better. #}
{% macro item_statistic(name) -%}
    {%- set difference = "(this.rating - other.rating)" -%}
    {%- set likes, dislikes = "this.is_like * other.is_like", "this.is_dislike * other.is_dislike" -%}
    {{ {
        "n_users": "cast(count(*) as integer)",
        "pair_weight": pair_weight() if sizes.weighted else "cast(count(*) as integer)",
        "difference": pair_sum(difference),
        "like_weight": pair_sum(likes),
        "like_difference": pair_sum(likes ~ " * " ~ difference),
        "dislike_weight": pair_sum(dislikes),
        "dislike_difference": pair_sum(dislikes ~ " * " ~ difference),
        "covariance": pair_sum("this.residual * other.residual"),
    }[name] }}
{%- endmacro %}

{# Each pair in both directions or, given a block's last key as `below`, in one. #}
{% macro is_partner(key, below) -%}
    {% if below is false -%}
        other.{{ key }} <> this.{{ key }}
    {%- else -%}
        other.{{ key }} < this.{{ key }} and other.{{ key }} < {{ below }}
    {%- endif %}
{%- endmacro %}

{# Two keys as one number: over a block's narrow range, DuckDB joins on it by array lookup. #}
{% macro pair_key(key, other_key, width) -%}
    cast({{ key }} as bigint) * {{ width }} + {{ other_key }}
{%- endmacro %}
