{#
summary = "The records of a JSON file, as text."
parameters = ["path", "form", "max_bytes"]
#}
select
    row_number() over () as line,
    cast(json as varchar) as text
from read_json_objects(
    {{ literal(path) }}, format = '{{ form }}', maximum_object_size = {{ max_bytes }}, hive_partitioning = false
)
