{# An item is new until this many users have had it. #}
{% macro settled_from() %}5{% endmacro %}

{# The row of popularity of each item that may be listed. #}
{% macro offered() %}{{ ref("offered_items" if dataset.catalog else "popularity") }}{% endmacro %}

{# How strongly a liked item points to each item that may be listed. #}
{% macro list_weights() %}{{ ref("offered_weights" if dataset.catalog else "item_weights") }}{% endmacro %}

{# Whether a row of a list (`owner`) in this `order` is among the first `n` with its `value`. NULL has no limit. #}
{% macro is_within_limit(owner, value, order, n) -%}
    (
        {{ value }} is null
        or row_number() over (partition by {{ owner ~ ", " if owner }}{{ value }} order by {{ order }}) <= {{ n }}
    )
{%- endmacro %}

{# The same under the model's --max-per, for the `item` of a row, which is a row of offered_items. #}
{% macro max_per_clause(owner, item, order) -%}
    {%- if dataset.rules.max_per -%}
        qualify {{ is_within_limit(owner, item ~ ".limit_group", order, dataset.rules.max_per[1]) }}
    {%- endif -%}
{%- endmacro %}

{# The words of a text. In a script that sets no spaces between words, each character is one. #}
{% macro words_of(text) -%}
    {%- set unspaced = "\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Hangul}\\p{Thai}\\p{Lao}\\p{Khmer}\\p{Myanmar}" -%}
    list_transform(
        regexp_extract_all(lower(nfc_normalize({{ text }})), '(?:[^\PL{{ unspaced }}]|[\pM\pN])+|\pL\pM*'),
        -- In other scripts the marks are vowels, or make another letter.
        lambda word: case when regexp_matches(word, '[\p{Latin}\p{Greek}]') then strip_accents(word) else word end
    )
{%- endmacro %}

{# This many `per_item` for each new item, or fewer where all of them together would pass the `budget`. #}
{% macro fair_share(per_item, budget, least) -%}
    (
        select greatest({{ least }}, least({{ per_item }}, {{ budget }} / greatest(1, count(*))))
        from {{ ref("described_items") }} as counted
        where counted.novelty > 0
    )
{%- endmacro %}
