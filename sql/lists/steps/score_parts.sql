{#
summary = "The parts of the active users' candidates."
#}
{%- set by_score = settings.rank_by == "score" %}
{%- set has_events = by_score and dataset.events %}
with parts as not materialized (
    select
        listed.user_id,
        listed.item_id,
        case when false then listed.item_id end as because_item_id,
        {% if by_score -%}
            case when listed.is_fallback and popular.recent > 0 then 'trend' else 'popularity' end as reason,
            case when listed.is_fallback then listed.score else popular.bonus / 1e9 end as contribution,
        {%- else -%}
            'prediction' as reason,
            listed.score as contribution,
        {%- endif %}
        cast(null as double) as rating,
        cast(null as bigint) as n_purchases,
        cast(null as double) as quantity
    from {{ ref("candidates") }} as listed
    inner join {{ offered() }} as popular on listed.item_id = popular.item_id
    {% if by_score -%}
        union all by name
        select
            votes.active_user as user_id,
            votes.item_id,
            sources.item_id as because_item_id,
            case
                {% if dataset.ratings -%}
                    when rated.rating is not null then case when votes.is_liked then 'liked' else 'rated' end
                {%- endif %}
                when {{ "done.n_purchases > 0" if has_events else "false" }} then 'bought'
                else 'viewed'
            end as reason,
            votes.billionths / 1e9 as contribution,
            {% if dataset.ratings %}rated.rating,{% endif %}
            {% if has_events %}done.n_purchases, done.bought as quantity,{% endif %}
        from {{ ref("item_votes", weights=ref("named_weights"), item="item_id") }} as votes
        inner join {{ ref("item_keys") }} as items on votes.item_id = items.item_id
        anti join {{ ref("seen_pairs") }} as seen
            on votes.active_user = seen.active_user and items.item_key = seen.item_key
        inner join {{ ref("item_keys") }} as sources on votes.because_key = sources.item_key
        {% if dataset.ratings -%}
            left join {{ ref("own_ratings") }} as rated
                on votes.active_user = rated.active_user and votes.because_key = rated.item_key
        {%- endif %}
        {% if has_events -%}
            left join {{ ref("active_events") }} as done
                on votes.active_user = done.active_user and votes.because_key = done.item_key
        {%- endif %}
    {%- endif %}
)

select * from parts
