"""The SQL against worked examples and the plain statement of each formula."""

import pyarrow as pa
import pytest
from formulas import Reference
from helpers import build, random_ratings, rows, table
from prediction_checks import check_predictions, check_statistics, close, random_links

from duckslope.graph import planning
from duckslope.graph.templates import methods

SETTINGS = [
    {"trust": "off", "shrinkage": 0},
    {"neighbors": 2},
    {"shrinkage": 0.5, "similarity": "cosine", "neighbors": 3},
    {"trust": "scale", "hops": 2},
    {"trust": "scale", "min_trust": 0.5, "unvoted": "drop", "network": True},
    {"min_trust": 0.3, "hops": 3, "network": True, "neighbors": 4},
    {"hops": 4},
]


def test_worked_example_of_the_paper():
    ratings = table(
        *[
            ("A", 1, 3),
            ("A", 2, 4),
            ("A", 4, 1),
            ("B", 1, 4),
            ("B", 2, 2),
            ("B", 4, 1),
            ("C", 1, 3),
            ("C", 4, 2),
        ]
    )
    with build(ratings, method="slope_one") as model:
        assert model.predict("C", 2) == 3.25
        assert rows(model, "select prediction from predictions where user_id = 'C' and item_id = 2") == [
            (3.25,)
        ]
        assert rows(model, "from item_deviations where item_id = 2 order by all") == [
            (2, 1, -0.5, 2),
            (2, 4, 2, 2),
        ]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (
            {},
            {
                "none": (None, 4, 1),
                "half": (0.5, 4, 5 / 6),
                "zero": (0, 4, (8 / 27) ** 4 / 9),
                "over": (1, 4, 1),
            },
        ),
        (
            {"trust": "scale"},
            {"none": (None, 4, 1), "half": (0.5, 2, 1), "zero": (0, 0, 1), "over": (1, 4, 1)},
        ),
        ({"trust": "off", "min_trust": 0.5}, {"none": (None, 4, 1), "half": (0.5, 4, 1), "over": (1, 4, 1)}),
        ({"min_trust": 1, "unvoted": "drop"}, {"over": (1, 4, 1)}),
    ],
)
def test_trust_modes(options, expected):
    ratings = table(("none", 1, 4, 0, 0), ("half", 1, 4, 2, 4), ("zero", 1, 4, 0, 40), ("over", 1, 4, 3, 2))
    with build(ratings, **options) as model:
        trusted = rows(model, "select user_id, trust_ratio, trusted_rating, weight from trusted_ratings")
        assert {user: values for user, *values in trusted} == {
            user: list(map(close, values)) for user, values in expected.items()
        }
        assert rows(model, "select count(*) from users") == [(4,)]


def test_a_ratio_equal_to_the_threshold_is_kept():
    with build(table(*[(n, 1, 4, n, 10) for n in range(11)]), min_trust=0.7) as model:
        assert rows(model, "select min(user_id) from trusted_ratings") == [(7,)]


@pytest.fixture(params=range(2 * len(SETTINGS)))
def case(request, monkeypatch):
    """A model and its reference. Blocks are tiny, and the second half of the cases store no pairs."""
    seed = request.param
    monkeypatch.setattr(planning, "BLOCK_ROWS", 1)
    if seed >= len(SETTINGS):
        monkeypatch.setattr(planning, "MAX_STORED_PAIRS", 0)
    settings = dict(SETTINGS[seed % len(SETTINGS)])
    # Trust has somewhere to travel only in sparse data.
    ratings = (
        random_ratings(seed, n_users=20, n_items=16, density=0.16)
        if "hops" in settings
        else random_ratings(seed)
    )
    links = random_links(ratings, seed) if settings.pop("network", False) else []
    with build(
        pa.Table.from_pylist(ratings), network=pa.Table.from_pylist(links) if links else None, **settings
    ) as model:
        rated = {(row["user_id"], row["item_id"]) for row in ratings}
        yield model, Reference(ratings, network=links, **settings), rated


def test_statistics_and_predictions_follow_the_formulas(case):
    model, reference, rated = case
    check_statistics(model, reference)
    check_predictions(model, reference, rated)


@pytest.mark.parametrize(
    "ratings",
    [
        table((1, 1, 3.7)),
        table(*[(user, item, 3.7) for user in range(4) for item in range(4) if user != item]),
        table((1, 1, 1), (2, 2, 5)),
        table((1, 1, 5, 0, 10**9), (1, 2, 1, 0, 10**9), (2, 1, 4, 0, 10**9), (2, 3, 2, 0, 0)),
        table((1, 1, -1e9), (1, 2, 1e9), (2, 1, 1e9), (2, 3, -1e9)),
    ],
    ids=["one rating", "all 3.7", "nothing shared", "tiny weights", "widest scale"],
)
def test_degenerate_data_gives_predictions_on_the_scale(ratings):
    values = ratings["rating"].to_pylist()
    with build(ratings, scale=(-1e9, 1e9) if max(values) > 5 else None) as model:
        for method in methods("fused_weighted"):
            predictions = rows(model, f"select prediction, support from predictions_{method}")
            assert predictions
            assert all(min(values) <= value <= max(values) and support >= 0 for value, support in predictions)
