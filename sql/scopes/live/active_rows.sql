{#
summary = """The `rows` of the users being predicted for. In a view that is anyone, under their public id: \
it is carried through every step, so that a caller's filter reaches the scans."""
parameters = ["rows"]
#}
select
    user_id as active_user,
    *
from {{ rows }}
