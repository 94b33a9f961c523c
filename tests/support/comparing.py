"""Holds one model against another."""

import pytest
from helpers import rows

from duckslope.graph.templates import model_relations

# These tell how the model came about.
_HISTORY = {"model_info", "skipped_rows", "added_ratings"}


def assert_same_relations(model, rebuilt):
    manifest = "from internal.relations order by name"
    assert rows(model, manifest) == rows(rebuilt, manifest)
    for name in {row[1] for row in rows(rebuilt, manifest)} - _HISTORY:
        relation = model_relations()[name]
        query = f"from {relation.name_in_model} order by {', '.join(relation.key) or 'all'}"
        found, expected = model.sql(query), rebuilt.sql(query)
        assert (found.schema, len(found)) == (expected.schema, len(expected)), name
        for row, expected_row in zip(found.to_pylist(), expected.to_pylist(), strict=True):
            assert row == expected_row or row == pytest.approx(expected_row, abs=1e-8), name
