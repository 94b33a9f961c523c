"""The generated SQL, for people to read."""

import logging
from typing import Any

lazy from sqlfmt.api import Mode, format_string

from duckslope.errors import UsageError
from duckslope.graph import rendering
from duckslope.graph.dataset import Dataset, Network
from duckslope.graph.plan import Plan
from duckslope.graph.rendering import Context, Node
from duckslope.graph.run import kind_of
from duckslope.graph.templates import methods, model_relations, relation
from duckslope.settings import Settings, refuse_unknown

log = logging.getLogger("duckslope")

# The script starts from the ratings, and any stated trust. The others describe the input files.
_FROM_INPUT = ("ratings", "stated_trust", "skipped_rows", "model_info", "added_ratings")
_LINE_LENGTH = 120


def render(relation: str | None = None, *, network: Any = None, **options: Any) -> str:
    """One relation's SELECT, or a script that derives the whole model from a `ratings` table."""
    refuse_unknown(options, Settings)
    links = None if network is None else Network("checked_links", "table")
    of_events = relation in model_relations() and "events" in model_relations()[relation].needs
    dataset = Dataset(
        "checked_ratings", "unused_rows", events="checked_events" if of_events else None, network=links
    )
    context = Context(dataset, Plan(Settings.pick(options)), _table_of)
    public = sorted(name for name, found in model_relations().items() if found.schema == "main")
    if relation is not None and relation not in public:
        raise UsageError(f"There is no relation {relation!r}. Choose one of {', '.join(public)}.")
    texts = _script(context) if relation is None else [rendering.render(Node(relation), context).sql]
    return "\n".join(format_string(text, Mode(line_length=_LINE_LENGTH, no_jinjafmt=True)) for text in texts)


def _table_of(node: Node) -> str:
    found = relation(node.name)
    return found.name_in_model if found.is_in_model else f"internal.{node.label}"


def _script(context: Context) -> list[str]:
    statements = {"": "create schema if not exists internal;"}

    def add(node: Node) -> None:
        if node.label not in statements and node.name not in _FROM_INPUT:
            sql, reads, _ = rendering.render(node, context)
            for read in reads:
                add(read)
            create = f"create or replace {kind_of(node)} {_table_of(node)} as"
            statements[node.label] = f"-- {relation(node.name).summary}\n{create}\n{sql}\n;"

    available = methods(context.plan.settings.method)
    for name, found in model_relations().items():
        if not found.optional and {*available, "ratings", "times"}.issuperset(found.needs):
            add(Node(name))
    if "factors" in available:
        log.warning("Factors are fitted in a loop, which a script cannot hold. This one leaves them at 0.")
    return list(statements.values())
