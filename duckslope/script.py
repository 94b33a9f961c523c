"""The generated SQL, for people to read."""

from typing import Any

from duckslope import rendering
from duckslope.catalog import model_relations, templates
from duckslope.errors import UsageError
from duckslope.readers import RATINGS
from duckslope.settings import InputOptions, Settings, refuse_unknown

# These depend on the input files, for which a stand-in is shown.
_FROM_INPUT = ("ratings", "skipped_rows", "model_info", "_stated_trust")
_STAND_IN = {
    "tables": ["input_0"],
    "file_names": ["ratings.csv"],
    "nouns": RATINGS.nouns,
    "user_type": "varchar",
    "item_type": "varchar",
    "sorted": True,
    "facts": {},
    "attribute_names": {},
    "relations": [],
}


def render(relation: str | None = None, **options: Any) -> str:
    """One relation's SELECT, or a script that derives the whole model from a `ratings` table."""
    refuse_unknown(options, Settings)
    variables = {"settings": Settings.pick(options), "options": InputOptions(), "shape": rendering.Shape()}

    def select(name: str) -> rendering.Rendered:
        block = rendering.EVERY_KEY if templates()[name].blocks else None
        return rendering.render(name, variables | _STAND_IN, block)

    if relation is not None:
        if relation not in model_relations():
            public = ", ".join(name for name in sorted(model_relations()) if name[0] != "_")
            raise UsageError(f"There is no relation {relation!r}. Choose one of {public}.")
        return select(relation).sql + "\n"

    statements: dict[str, str] = {}

    def add(name: str) -> None:
        if name in statements or name in _FROM_INPUT:
            return
        sql, reads = select(name)
        for dependency in reads:
            add(dependency)
        statements[name] = f"-- {templates()[name].summary}\n{rendering.create(name, sql)};\n"

    for name, template in model_relations().items():
        if not template.optional:
            add(name)
    return "\n".join(statements.values())
