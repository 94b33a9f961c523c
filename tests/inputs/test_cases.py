"""The files of cases.json, each through the command."""

import json

import pytest
from click.testing import CliRunner
from helpers import INPUTS, alter
from reading import ALL

from duckslope.cli.commands import main

CASES = json.loads((INPUTS / "cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_case(clean, case):
    arguments = ["build", str(INPUTS / case["file"]), "-o", "model.duckdb", *case.get("args", [])]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    if result.exit_code or "error_mentions" in case:
        error = result.stderr.splitlines()[-1].lower()
        mentions = case.get("error_mentions") or case.get("or_error_mentions")
        assert (result.exit_code, bool(mentions)) == (1, True), error
        assert [mention for mention in mentions if mention not in error] == []
    elif "query" in case:
        assert list(map(list, alter(case["query"]))) == case["gives"]
    else:
        n_skipped = case.get("skipped_rows", 0)
        assert f"Kept 24 of {24 + n_skipped} rows" in result.stderr
        assert alter("select count(*) from skipped_rows") == [(n_skipped,)]
        columns = case["same_as_clean_on"]
        places = [ALL.split(", ").index(column) for column in columns]
        expected = sorted(tuple(row[at] for at in places) for row in clean)
        assert sorted(alter(f"select {', '.join(columns)} from ratings")) == expected
