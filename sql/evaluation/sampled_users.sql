{#
summary = "The `rows` of a seeded `share` of the users."
parameters = ["rows", "share", "seed"]
#}
select * from {{ rows }}
where {{ drawn_number("sample " ~ seed, "user_id") }} % 1000000 < {{ share * 1000000 }}
