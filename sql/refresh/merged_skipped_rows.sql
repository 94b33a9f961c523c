{#
summary = "The skipped rows of all `tables`, without repeats, since an update may run twice."
parameters = ["tables"]
#}
{% for table in tables -%}
    select * from {{ table }}
    {% if not loop.last %}union{% endif %}
{% endfor %}
order by all
