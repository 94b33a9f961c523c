{#
summary = "The users and items that the dataset asks predictions for."
#}
select * from {{ dataset.wanted }}
