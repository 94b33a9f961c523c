{#
summary = """Trust and similarity of user pairs. Stated trust comes first, then that inferred in `rated_pairs`, \
then, unless `direct_only`, indirect trust."""
materialized = "inline"
#}
{%- set has_indirect = settings.hops > 1 and direct_only is not defined and not visitor %}
{%- set has_stated = settings.network and not visitor %}
{%- set own = truster | default(user) %}
{%- set link_tables = [("_stated_links", "0", has_stated), ("_indirect_links", "hops", has_indirect)] %}
with sources as (
    select
        {{ own }},
        other_user_key,
        similarity,
        trust,
        1 as precedence
    from {{ rated_pairs }}
    {% for links, precedence, exists in link_tables if exists -%}
        union all
        select
            {{ own }},
            other_user_key,
            null as similarity,
            trust,
            {{ precedence }} as precedence
        from {{ ref(links) }}
        {% if block %}where {{ in_block("user_key") }}{% endif %}
    {% endfor %}
)

{% if has_stated or has_indirect -%}
    select
        {{ own }},
        other_user_key,
        max(similarity) as similarity,
        arg_min(trust, precedence) as trust,
        greatest(1, min(precedence)) as hops,
        min(precedence) = 0 as is_stated
    from sources
    group by {{ own }}, other_user_key
{%- else -%}
    select
        * exclude (precedence),
        1 as hops,
        false as is_stated
    from sources
{%- endif %}
