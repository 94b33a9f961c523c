{#
summary = "The items that may be listed, with the score of a `listing`: popular or trending."
parameters = ["listing"]
#}
select
    * exclude (score, rank),
    {{ "recent" if listing == "trending" else "round(share - 1, 9)" }} as score
from {{ offered() }}
