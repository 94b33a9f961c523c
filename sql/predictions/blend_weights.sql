{#
summary = "The weights of the blend method: fitted if the model was built with it, otherwise the defaults."
materialized = "table"
key = ["signal"]

[columns]
signal = "A bias, or a method whose distance from the baseline is mixed in."
weight = "The signal's factor."
#}
{{ inline("blend", method=methods(settings.method)["blend"]) }}
