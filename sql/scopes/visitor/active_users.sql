{#
summary = "The visitor, under an id that no user's key has."
#}
select -1 as active_user
