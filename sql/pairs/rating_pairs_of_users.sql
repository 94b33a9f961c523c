{#
summary = "Statistics of users with all other users or, for the `half` of a block, with the earlier ones."
materialized = "inline"
#}
select
    this.{{ user }},
    other.user_key as other_user_key,
    {{ pair_weight() }} as pair_weight,
    {{ deviation() }} as deviation,
    {{ correlation("centered" if settings.similarity == "pearson" else "rating") }} as similarity,
    {{ trust("this", "other") }} as trust,
    {{ trust("other", "this") }} as trust_back,
    {{ pair_sum("this.residual * other.residual") }} as covariance
from {{ sliced(ref("_keyed_ratings")) }} as other
inner join {{ ref("own_ratings") }} as this on other.item_key = this.item_key{{ in_slice("other", "this.user_key") }}
where
    {% if half -%}
        other.user_key < this.user_key and other.user_key < {{ block.last }}
    {%- else -%}
        other.user_key <> this.user_key
    {%- endif %}
group by other.user_key, this.{{ user }}
