"""The file in other DuckDB clients, with nothing of duckslope loaded."""

import json
import shutil

import pytest
from helpers import rows
from recipes import PYTHONS, ask, output

import duckslope

VISITOR = "set variable visitor = map {'1003': 5, '1016': 4, '1050': 1}"

RELATIONS = """
select table_name, string_agg(format('"{}" {}', column_name, data_type), ', ' order by column_index)
from duckdb_columns()
where database_name = current_database() and schema_name = 'main' and not internal
group by table_name
"""


@pytest.fixture(scope="module")
def model(titled_shop):
    with duckslope.open(titled_shop.path) as model:
        model.sql(VISITOR)
        yield model


@pytest.fixture(scope="module")
def expected(model):
    """For each public relation, a query with a gap for the database's name, and duckslope's own rows."""
    answers = {}
    for name, columns in rows(model, RELATIONS):
        is_by_user = '"user_id"' in columns and name != "skipped_rows"
        query = f"from {{}}{name} {'where user_id in (7, 42, 901)' if is_by_user else ''} order by all"
        answers[query] = json.loads(json.dumps(rows(model, query.format("")), default=str))
    assert all(answer for query, answer in answers.items() if "skipped_rows" not in query)
    assert any("visitor_scores" in query for query in answers)
    return answers


def assert_same_rows(python, path, expected, setup=(), prefix=""):
    answers = ask(python, path, [*setup, VISITOR, *(query.format(prefix) for query in expected)])
    for (query, wanted), found in zip(expected.items(), answers[len(setup) + 1 :], strict=True):
        assert len(found) == len(wanted), query
        for found_row, wanted_row in zip(found, wanted, strict=True):
            # Parallel float sums differ in their last digits.
            assert found_row == wanted_row or found_row == pytest.approx(wanted_row, abs=1e-9), query


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("name", ["shop", "ratings", "users", "main", "it's my.model"])
def test_every_relation_reads_the_same_under_any_file_name(model, expected, python, name):
    assert_same_rows(python, shutil.copy(model.path, f"{name}.duckdb"), expected)


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("alias", ["recommender", "ratings"])
def test_an_attached_model_reads_its_own_tables(model, expected, python, alias):
    # Empty twins of every relation: a view that read one would still run, and give other rows.
    setup = [f"create table {name} ({columns})" for name, columns in rows(model, RELATIONS)]
    setup.append(f"attach '{model.path}' as {alias} (read_only)")
    if output(python, "-c", "import duckdb; print(duckdb.__version__)").startswith("1.1."):
        # DuckDB 1.1 looks for a view's tables in the current database.
        setup.append(f"use {alias}")
    assert_same_rows(python, ":memory:", expected, setup, prefix=f"{alias}.")


def test_a_clients_temporary_tables_do_not_reach_the_views(model, expected):
    names = ("ratings", "users", "items", "trusted_ratings", "suspicious_users", "recommendations")
    setup = [f"create temporary table {name} as from {name} limit 0" for name in names]
    assert_same_rows(PYTHONS[0], model.path, expected, setup, prefix="shop.")


@pytest.mark.parametrize("python", PYTHONS)
def test_comments_reach_other_clients(model, python):
    query = "select comment from duckdb_columns() where table_name = 'predictions' order by column_index"
    (comments,) = ask(python, model.path, [query])
    assert comments[0] == ["The user."]
    assert list(map(tuple, comments)) == rows(model, query)


def test_the_file_has_the_storage_format_of_duckdb_1_0(shop):
    with shop.path.open("rb") as file:
        header = file.read(20)
    assert (header[8:12], int.from_bytes(header[12:], "little")) == (b"DUCK", 64)
