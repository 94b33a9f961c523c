"""Seeded, generated inputs for measuring time and memory. They say nothing about accuracy on real data."""

from pathlib import Path
from typing import NamedTuple

import duckdb


class Market(NamedTuple):
    n_users: int
    n_items: int
    # The median number of draws of a user, and the spread of its logarithm.
    median: float
    spread: float
    # The rank at which an item's popularity has fallen to a quarter, as a share of the catalogue.
    head: float
    # More rows, as SQL that selects a user's and an item's number.
    extra: str = "select 0, 0 where false"


MARKETS = {
    "1M": Market(6_400, 12_000, 80, 1.49, head=0.03),
    "10M": Market(64_000, 38_000, 80, 1.49, head=0.0095),
    "25M": Market(160_000, 60_000, 80, 1.49, head=0.006),
    "bestseller": Market(50_000, 5_000, 8, 0.8, head=0.1, extra="select range, 0 from range(50000)"),
    "two each": Market(500_000, 66_000, 2, 0, head=0.3),
    "one collector": Market(20_000, 30_000, 20, 1, head=0.05, extra="select 0, range from range(20000)"),
    "many users": Market(130_000, 4_600, 20, 1, head=0.1),
}


def _uniform(*parts: object) -> str:
    return (
        f"((md5_number_lower(concat_ws(':', {', '.join(map(str, parts))})) % 1000000007 + 0.5) / 1000000007)"
    )


def _normal(*parts: object) -> str:
    return f"(sqrt(-2 * ln({_uniform(*parts, 0)})) * cos(2 * pi() * {_uniform(*parts, 1)}))"


def write_market(name: str, path: Path, *, text_ids: bool = False, seed: int = 0) -> Path:
    """Activity is log-normal, popularity falls as a power of rank, and users favour one of 20 genres."""
    market = MARKETS[name]
    head = market.head * market.n_items
    user_id, item_id = (
        f"md5('{side}' || {side}_number)[:14]" if text_ids else f"{side}_number" for side in ("user", "item")
    )
    with duckdb.connect() as connection:
        connection.sql(f"""
            with users as materialized (
                select range as user_number, 0.4 * {_normal(seed, 1, "range")} as bias,
                    round(least({market.n_items / 2}, greatest(2,
                        {market.median} * exp({market.spread} * {_normal(seed, 2, "range")})
                    )))::int as n_draws
                from range({market.n_users})
            ), items as materialized (
                select range as item_number, 0.45 * {_normal(seed, 3, "range")} as bias
                from range({market.n_items})
            ), draws as (
                select user_number, draw, {_uniform(seed, 4, "user_number", "draw")} as chance,
                    floor({head} / (1 - chance / (1 + {market.head})) - {head})::int as rank
                from (select user_number, unnest(range(n_draws)) as draw from users)
            ), picks as (
                select user_number, if(draw % 3 = 0, rank // 20 * 20 + user_number % 20, rank) as item_number
                from draws
                union {market.extra}
            )
            select {user_id} as user_id, {item_id} as item_id,
                least(5, greatest(0.5, round(2 * (
                    3.4 + users.bias + items.bias + if(item_number % 20 = user_number % 20, 0.5, 0)
                    + 2.6 * ({_uniform(seed, 5, "user_number", "item_number")} - 0.5)
                )) / 2)) as rating,
                to_timestamp(1.2e9 + floor(4e8 * {_uniform(seed, 6, "user_number", "item_number")}))
                    as rated_at
            from picks join users using (user_number) join items using (item_number)
        """).write_parquet(str(path))
    return path


def _quick_uniform(*parts: object) -> str:
    """Not the same in every DuckDB, but many times as fast as a digest."""
    return f"((hash(hash({', '.join(map(str, parts))}) // 3) % 1000000007 + 0.5) / 1000000007)"


def write_orders(n_events: int, path: Path, n_items: int = 50_000) -> Path:
    """A year of baskets of 5 lines. A customer has 50 lines on average, half of them in one department."""
    n_users, head = n_events // 50, n_items // 100
    with duckdb.connect() as connection:
        connection.sql(f"""
            with lines as (
                select range as line, range // 5 as basket,
                    floor({n_users} * {_quick_uniform(1, "basket")} ** 2)::int as user_id,
                    floor({head} / (1 - {_quick_uniform(2, "line")} / 1.01) - {head})::int as rank
                from range({n_events})
            )
            select user_id, if(line % 2 = 0, rank // 20 * 20 + user_id % 20, rank) as item_id,
                ceil(-ln({_quick_uniform(3, "line")}))::int as quantity, basket as basket_id,
                make_timestamp((1.7e15 + 3.15e13 * basket / {n_events // 5})::bigint) as occurred_at
            from lines
        """).write_parquet(str(path))
    return path


def write_catalog(item_ids: Path, n_items: int, path: Path) -> Path:
    """Titles of 6 words for these items and for further ones. Half of all titles share their first word."""
    words = ", ".join(f"'w' || floor(50000 ** {_quick_uniform(place, 'item_id')})::int" for place in range(5))
    with duckdb.connect() as connection:
        connection.sql(f"""
            with known as materialized (select distinct item_id from '{item_ids}'), ids as (
                from known union all
                select (select max(item_id) + 1 from known) + range from range({n_items})
                where range < {n_items} - (select count(*) from known)
            )
            select item_id,
                concat_ws(' ', if(item_id % 2 = 0, 'classic', 'c' || item_id % 99), {words}) as title,
                'brand ' || item_id % 2000 as brand
            from ids
        """).write_parquet(str(path))
    return path
