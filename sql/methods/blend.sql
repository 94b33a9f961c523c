{#
summary = "The baseline, plus a weighted sum of how far other methods depart from it."
parameters = ["method"]

[method]
fit = "signal_regression"
learns = ["blend_weights"]
# Each signal, with its weight until one is fitted.
signals = { factors = 0.8, item_knn = 0.4 }

[method.unfitted_signals]
user_bias = -0.05
item_bias = -0.05
item_knn = 0.65
user_residuals = 0.3
fused_weighted = 0.2
#}
select
    unnest({{ literal(method.signals | list) }}) as signal,
    unnest([{% for weight in method.signals.values() %}{{ weight }}, {% endfor %}]) as weight
