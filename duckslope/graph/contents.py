"""Which relations a model has, and the sizes that its lists are planned by."""

from collections.abc import Collection
from dataclasses import replace

from duckslope.graph import planning
from duckslope.graph.run import Run
from duckslope.graph.templates import methods, model_relations


def relations_of(run: Run, inputs: Collection[str]) -> list[str]:
    """What its method and these `inputs` give a meaning to. An optional one exists only if it is read."""
    method = methods()[run.plan.settings.method]
    has = {*inputs, method.name, *method.signals}
    return [
        name
        for name, found in model_relations().items()
        if not found.optional and has.issuperset(found.needs)
    ]


def inputs_of(run: Run) -> list[str]:
    """Those of ratings, events, times and baskets that the dataset has."""
    (found,) = run.rows("input_kinds")
    return [*run.dataset.tables, *(kind for kind, is_there in found.items() if is_there)]


def with_list_sizes(run: Run) -> Run:
    """The run with the sizes of all that its users have seen, whether rated or not."""
    (counts,) = run.rows("list_sizes")
    n_liked_pairs = counts.pop("n_liked_pairs")
    most_pairs = min(counts["n_items"] ** 2, n_liked_pairs)
    return run.planned(
        sizes=replace(run.plan.sizes, **counts),
        stores_liked_pairs=most_pairs // 2 <= planning.MAX_STORED_PAIRS,
        block_rows=planning.BLOCK_ROWS,
        threads=run.engine.threads,
    )
