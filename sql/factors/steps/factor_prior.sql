{#
summary = "What is expected of a user's terms, their bias and then their factors, before their ratings are known."
materialized = "table"
needs = ["factors"]
key = ["term"]

[columns]
term = "1 for the bias, 2 for the first factor, and so on."
intercept = "The constant in the mean of the prior, times the penalty."
slope = "The same for the logarithm of the user's damped weight."
penalty = "The term's row of the ridge penalty: the noise over the covariance of the prior."
doubt_penalty = "What each rating adds to that row, for each unit of doubt about its item."
#}
select
    unnest([1, 2]) as term,
    0e0 as intercept,
    0e0 as slope,
    unnest([[5e0, 0], [0, 5e0]]) as penalty,
    [0e0, 0] as doubt_penalty
