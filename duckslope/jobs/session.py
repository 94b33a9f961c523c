"""An open model file, and the run that answers questions from it."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path

from duckslope import engines
from duckslope.engines import Engine
from duckslope.errors import DuckslopeError
from duckslope.graph import planning
from duckslope.graph.dataset import Catalog, Dataset
from duckslope.graph.plan import Plan
from duckslope.graph.run import Cache, Run
from duckslope.inputs import Inputs, input_paths
from duckslope.jobs.stored import convert
from duckslope.settings import Resources
from duckslope.store.modelfile import open_model
from duckslope.store.stored_inputs import stored_network
from duckslope.version import FORMAT_VERSION


class Session:
    """Its engine reaches only the model and the `files` that a query has named."""

    def __init__(self, path: Path, resources: Resources, files: Collection[str] = ()) -> None:
        self.files = frozenset(files)
        with ExitStack() as stack:
            self.engine = stack.enter_context(engines.start(resources))
            self.file = open_model(self.engine, path, "model", files=files)
            self.engine.execute("use model.main", f"open {path}")
            self._closing = stack.pop_all()

    def close(self) -> None:
        self._closing.close()

    def require(self, kind: str, subject: str) -> None:
        """Refuses a question that needs ratings or events (`kind`), if the model has none."""
        if kind not in self.file.inputs:
            how = "RATINGS" if kind == "ratings" else "--events FILE"
            raise DuckslopeError(
                f"{subject} needs a model with {kind}, and {self.file.path} has only {self.file.inputs[0]}. "
                f"Add some with: duckslope update {self.file.path} {how}"
            )

    @cached_property
    def attributes(self) -> dict[str, str]:
        """The type of each column of `items` that came from --items or from the user."""
        types = self.engine.columns(self.file.table("items"))
        return {name: str(kind) for name, kind in types.items() if name not in self.file.own_item_columns}

    @cached_property
    def public(self) -> Run:
        """For questions that the public relations answer, which every format has."""
        file, title = self.file, self.file.info.get("title_column")
        catalog = Catalog(
            file.table("items"), (*self.attributes,), title if title in self.attributes else None
        )
        tables = {kind: file.table(kind) for kind in file.inputs}
        dataset = Dataset(
            tables.get("ratings"),
            events=tables.get("events"),
            catalog=catalog if file.has("catalog") else None,
            rules=file.rules(),
            network=stored_network(file),
        )
        existing = {name for _, name in file.made}
        return Run(Cache(self.engine, existing=existing), dataset, Plan(file.settings))

    @cached_property
    def whole(self) -> Run:
        """For questions that need the internal tables of today's format."""
        if self.file.version == FORMAT_VERSION:
            return planning.for_opened_model(self.public) if self.public.dataset.ratings else self.public
        copy = self.engine.folder / "converted.duckdb"
        copy.unlink(missing_ok=True)
        convert(self.file.path, copy, self.engine.resources)
        converted = Session(copy, self.engine.resources)
        self._closing.callback(converted.close)
        return converted.whole

    @contextmanager
    def reader(self, inputs: Inputs) -> Iterator[Engine]:
        """An engine that may open these inputs."""
        if not input_paths(inputs):
            yield self.engine
            return
        with Engine(self.engine.resources) as engine:
            yield engine
