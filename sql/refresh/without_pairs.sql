{#
summary = "The `rows` whose user and item are not among the `pairs`."
parameters = ["rows", "pairs"]
#}
select kept.*
from {{ rows }} as kept
anti join {{ pairs }} as gone on {{ same_pair("kept", "gone") }}
