"""Describes a model's relations, and records them, to tell them from anything that a user adds."""

from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256

from duckslope.engines import Engine
from duckslope.graph.dataset import Catalog
from duckslope.graph.rendering import select
from duckslope.graph.templates import Relation, relation
from duckslope.quoting import identifier, quoted


def comment_digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:8]


def write_manifest(engine: Engine, relations: Iterable[Relation], catalog: Catalog | None) -> None:
    attributes = dict.fromkeys(catalog.columns if catalog else (), "A column of --items.")
    manifest = relation("relations")
    ours = [
        replace(found, columns={**found.columns, **attributes}) if found.name == "items" else found
        for found in sorted([*relations, manifest], key=lambda found: found.name)
    ]
    digests = {found.name: [*map(comment_digest, [found.summary, *found.columns.values()])] for found in ours}
    listing = select(manifest.name, relations=ours, digests=digests)
    comments = ";".join(statement for found in ours for statement in _comments(found))
    engine.execute(
        f"begin; create table {manifest.name_in_model} as {listing}; {comments}; commit", "describe the model"
    )


def _comments(found: Relation) -> list[str]:
    return [
        f"comment on {found.materialized} {found.name_in_model} is {quoted(found.summary)}",
        *(
            f"comment on column {found.name_in_model}.{identifier(column)} is {quoted(text)}"
            for column, text in found.columns.items()
        ),
    ]
