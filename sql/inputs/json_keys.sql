{#
summary = "The keys that any JSON record has, in the order of their first use."
parameters = ["records"]
#}
with shapes as (
    select
        try(json_keys(text)) as keys,
        min(line) as line
    from {{ records }}
    group by keys
),

used as (
    select
        line,
        unnest(keys) as key,
        generate_subscripts(keys, 1) as place
    from shapes
)

select key from used
group by key
order by min((line, place))
