{#
summary = "An id in the `column` of `cells` that is not a whole number, with or without zero decimals."
parameters = ["cells", "column"]
#}
select {{ column }} from {{ cells }}
where {{ column }} <> '' and not regexp_full_match({{ column }}, '(0|-?[1-9][0-9]*)(\.0+)?')
limit 1
