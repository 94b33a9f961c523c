{#
summary = "The `rows` of user_errors or user_hits as parts of one weighted mean: the squared error, or the nDCG."
parameters = ["rows", "measure", "trial"]
#}
select
    {{ trial }} as trial,
    user_hash,
    {% if measure == "rmse" -%}
        activity,
        cast(n_test as double) as weight,
        squared as total
    {%- else -%}
        0 as activity,
        -- Each fold counts equally.
        1 / count(*) over () as weight,
        ndcg / count(*) over () as total
    {%- endif %}
from {{ rows }}
