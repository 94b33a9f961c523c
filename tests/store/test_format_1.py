"""Files of the first release open whole."""

import json

import pytest
from comparing import assert_same_relations
from helpers import ITEMS, alter, rows, write

import duckslope

SETTINGS = "method trust min_trust max_history hops network scale_low scale_high title_column blend_weights"


def facts():
    return {key: value for key, value in alter("from model_info") if key in SETTINGS.split()}


@pytest.mark.parametrize("name", ["blend", "updated"])
def test_every_question_is_answered_and_the_file_is_left_alone(run, caplog, format_1, name):
    path = format_1(name)
    before = path.read_bytes()
    listed = alter("select item_id, score from recommendations where user_id = 7 order by rank limit 10")
    predicted = alter(
        "select user_id, item_id, prediction from predictions where user_id = 7 order by item_id"
    )
    found = json.loads(run("recommend", path, 7, "--format=json").stdout)
    assert [(row["item_id"], row["score"]) for row in found] == listed
    for verb, *rest in [["info"], ["audit"], ["similar", 1004], ["explain", 7, 1008], ["sql", "from users"]]:
        assert "earlier format" not in run(verb, path, *rest).stderr
    with duckslope.open(path) as model:
        answer = model.predict_pairs(
            model.sql("select user_id, item_id from predictions where user_id = 7 order by 2")
        )
        # Format 1 rounded the residuals behind item_knn.
        expected = pytest.approx([row[2] for row in predicted], abs=0.1 if name == "blend" else 1e-9)
        assert answer["prediction"].to_pylist() == expected
        assert all(model.recommend({1004: 1})["is_fallback"].to_pylist())
        assert len(model.export("lists")) == 2
    assert caplog.text.count("earlier format") == 1
    assert path.read_bytes() == before


def test_an_update_converts_a_fitted_blend(command, format_1):
    path = format_1("blend")
    ratings, settings, links = alter("from ratings"), facts(), alter("from _stated_trust order by all")
    command("update", path)
    assert (alter("from ratings"), facts()) == (ratings, settings)
    assert alter("from internal.stated_trust order by all") == links
    with duckslope.open(path) as model:
        options = {
            "items": ITEMS,
            "network": model.sql("from internal.stated_trust"),
            "method": "blend",
            "hops": 2,
        }
        with duckslope.build(model.sql("from ratings"), "b.duckdb", **options) as rebuilt:
            assert_same_relations(model, rebuilt)
            comments = "select table_name, column_name, comment from duckdb_columns() "
            comments += "where not internal order by all"
            assert rows(model, comments) == rows(rebuilt, comments)


def test_an_updated_model_keeps_everything_of_its_user(command, run, format_1):
    path = format_1("updated")
    queries = ["from ratings where user_id <> 8", "from skipped_rows", "from mine.notes"]
    queries += [
        "select columns(lambda c: c not in ('n_ratings', 'mean_rating', 'is_new', 'is_available')) "
        "from items where item_id in (select item_id from ratings where user_id <> 8) order by 1",
        "select index_name from duckdb_indexes()",
    ]
    queries += ["select comment from duckdb_tables() where table_name = 'users'"]
    before, settings, (n_users,) = list(map(alter, queries)), facts(), alter("from busy")[0]
    command("forget", path, 8)
    assert (list(map(alter, queries)), facts(), alter("from busy")) == (before, settings, [(n_users - 1,)])
    assert alter(r"select count(*) from duckdb_tables() where table_name like '\_%' escape '\'") == [(0,)]
    run("update", path, write("501,1001,4\n"))
    assert alter("select title is not null from items where item_id = 1001") == [(True,)]


def test_a_build_replaces_one_only_if_nothing_is_lost(run, format_1):
    few = write("1,1004,5\n")
    path = format_1("updated")
    alter("drop schema mine cascade; drop view busy; drop index by_user; alter table items drop margin")
    alter("comment on table users is null")
    assert "came by an update" in run("build", few, "-o", path, status=1).stderr
    run("build", few, "-o", format_1("blend"))
