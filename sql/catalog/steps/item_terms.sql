{#
summary = """What the catalogue says of each item, as terms. Text gives its words, its pairs of adjacent words and its \
whole value. A number gives its value and its size, and a date its month. A year also gives its era."""
materialized = "scratch"
#}
{#- The start of a description says what the thing is. -#}
{%- set most_characters = 400 %}
{%- macro eras(words) -%}
    flatten(list_transform(
        list_filter({{ words }}, lambda word: regexp_full_match(word, '(19|20)[0-9][0-9]')),
        lambda word: list_transform([5, 10, 20], lambda span: span || ' years: ' || floor(cast(word as integer) / span))
    ))
{%- endmacro %}
with listed as (
    select
        cast(null as varchar) as item_id,
        cast(null as integer) as column_number,
        cast(null as varchar[]) as terms
    {% for name, kind in dataset.catalog.kinds.items() if kind != "embedding" -%}
        {%- set value = "given." ~ identifier(name) -%}
        {%- set start = "left(cast(%s as varchar), %d)" % (value, most_characters) -%}
        union all
        select
            given.item_id,
            {{ loop.index }} as column_number,
            {% if kind == "text" -%}
                list_concat(
                    split.words,
                    list_transform(
                        list_zip(split.words, split.words[2:]), lambda pair: pair[1] || ' ' || pair[2]  -- noqa: RF02
                    ),
                    [nullif(array_to_string(split.words, ' '), '')],
                    {{ eras("split.words") }}
                ) as terms
            {%- elif kind == "number" -%}
                [
                    cast({{ value }} as varchar),
                    case when {{ value }} > 0 then 'about ' || floor(2 * log2({{ value }})) end
                ] || {{ eras("[cast(%s as varchar)]" % value) }} as terms
            {%- else -%}
                [cast(date_trunc('month', {{ value }}) as varchar)]
                || {{ eras("[cast(year(%s) as varchar)]" % value) }} as terms
            {%- endif %}
        from {{ dataset.catalog.table }} as given
        {% if kind == "text" -%}
            cross join
                lateral (select {{ words_of(start) }} as words)  -- noqa: ST05
                    as split
        {%- endif %}
    {% endfor %}
)

select
    items.item_key,
    listed.column_number,
    hash(listed.column_number, unnest(list_distinct(listed.terms))) as term
from listed
inner join {{ ref("described_items") }} as items on listed.item_id = cast(items.item_id as varchar)
