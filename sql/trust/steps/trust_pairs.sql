{#
summary = """Trust and similarity of user pairs. Stated trust comes first, then the trust that is `inferred` from \
ratings, then that passed on over up to `hops` links."""
parameters = ["inferred", "hops"]
#}
{%- set links = [("stated_links", "0")] * (dataset.network is not none) + [("indirect_links", "hops")] * (hops > 1) %}
with sources as (
    select
        active_user,
        other_user_key,
        similarity,
        trust,
        1 as precedence
    from {{ inferred }}
    {% for table, precedence in links -%}
        union all
        select
            active_user,
            other_user_key,
            null as similarity,
            trust,
            {{ precedence }} as precedence
        from {{ ref("active_rows", rows=ref(table)) }}
    {% endfor %}
)

{% if links -%}
    select
        active_user,
        other_user_key,
        max(similarity) as similarity,
        arg_min(trust, precedence) as trust,
        greatest(1, min(precedence)) as hops,
        min(precedence) = 0 as is_stated
    from sources
    group by active_user, other_user_key
{%- else -%}
    select
        * exclude (precedence),
        1 as hops,
        false as is_stated
    from sources
{%- endif %}
