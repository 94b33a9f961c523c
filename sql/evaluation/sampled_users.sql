{#
summary = "The `rows` of a seeded `share` of the users, and of one at least."
parameters = ["rows", "share", "seed"]
#}
{%- set drawn = drawn_number("sample " ~ seed, "user_id") ~ " % 1000000" %}
select * from {{ rows }}
qualify {{ drawn }} <= greatest({{ share * 1000000 }}, min({{ drawn }}) over ())
