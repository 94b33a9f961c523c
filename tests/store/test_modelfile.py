"""A build never costs a user what they had."""

import os
import shutil
from pathlib import Path

import pytest
from helpers import alter, build, rows, table, write

import duckslope
from duckslope.jobs import derive

RATINGS = "user,item,rating\na,x,3\nb,x,4\n"


@pytest.fixture
def existing(shop):
    write(RATINGS)
    return Path(shutil.copy(shop.path, "ratings.duckdb"))


def n_ratings(path):
    with duckslope.open(path) as model:
        return rows(model, "select count(*) from ratings")[0][0]


def test_a_rebuild_replaces_the_model_and_keeps_its_permissions(run, existing):
    existing.chmod(0o640)
    run("build", "ratings.csv")
    assert n_ratings(existing) == 2
    assert existing.stat().st_mode & 0o777 == 0o640
    assert sorted(os.listdir()) == ["ratings.csv", "ratings.duckdb"]  # noqa: PTH208


@pytest.mark.parametrize("failure", [duckslope.DuckslopeError("no space"), KeyboardInterrupt()])
def test_a_failed_build_leaves_the_previous_file(existing, monkeypatch, tmp_path, failure):
    def fail(*_):
        raise failure

    before = existing.read_bytes()
    monkeypatch.setattr(derive, "write_manifest", fail)
    with pytest.raises(type(failure)):
        duckslope.build("ratings.csv")
    assert existing.read_bytes() == before
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("statement", "mentions"),
    [
        ("create table notes as select 1", "notes"),
        ("create view mine as from users", "mine"),
        ("create macro twice(x) as 2 * x", "twice"),
        ("create schema other; create table other.ratings as select 1", "ratings"),
        ("drop table model_info", "not a duckslope model"),
        ("update model_info set value = '99' where key = 'format_version'", "Upgrade duckslope"),
    ],
)
def test_only_force_replaces_what_is_not_ours(run, existing, statement, mentions):
    alter(statement, existing)
    before = existing.read_bytes()
    error = run("build", "ratings.csv", status=1).stderr
    assert mentions in error
    assert "--force" in error
    assert existing.read_bytes() == before
    run("build", "ratings.csv", "--force")
    assert n_ratings(existing) == 2


@pytest.mark.parametrize("name", ["notes.txt", "other.csv", "other.parquet"])
def test_other_files_are_not_replaced_or_opened(run, name):
    write(RATINGS, name)
    assert "not a duckslope model" in run("build", write(RATINGS), "-o", name, status=1).stderr
    assert "not a duckslope model" in run("info", name, status=1).stderr
    assert Path(name).read_text() == RATINGS


def test_the_input_is_never_the_output(run):
    assert "both the input" in run("build", write(RATINGS), "-o", "./ratings.csv", "--force", status=1).stderr
    assert Path("ratings.csv").read_text() == RATINGS


def test_places_that_cannot_be_written(run):
    assert "existing folder" in run("build", write(RATINGS), "-o", "absent/model.duckdb", status=1).stderr
    assert "not a regular file" in run("build", write(RATINGS), "-o", ".", "--force", status=1).stderr


def test_a_link_is_followed(run, existing):
    Path("link.duckdb").symlink_to(existing)
    run("build", "ratings.csv", "-o", "link.duckdb")
    assert Path("link.duckdb").is_symlink()
    assert n_ratings(existing) == 2


def test_a_rebuild_is_seen_while_the_old_model_is_open():
    with build(table((1, 1, 1))) as old:
        assert old.predict(1, 1) == 1
        with build(table((1, 1, 5))) as new:
            assert (old.predict(1, 1), new.predict(1, 1)) == (1, 5)


def test_a_folder_that_duckdb_cannot_write_in_is_refused_before_any_work(run):
    Path("what?").mkdir()
    result = run("build", write("user,item,rating\nann,x,5\n"), "-o", "what?/model.duckdb", status=1)
    assert ("the ? in its path" in result.stderr, "Kept" in result.stderr) == (True, False)
    assert list(Path("what?").iterdir()) == []
