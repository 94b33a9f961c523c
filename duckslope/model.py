"""A model file, opened for reading."""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, Self

from duckslope.engine import Engine
from duckslope.errors import DuckslopeError
from duckslope.loading import load_pairs
from duckslope.modelfile import attach_model
from duckslope.planning import plan_batch
from duckslope.readers import Inputs
from duckslope.settings import InputOptions, Resources, Settings, refuse_unknown
from duckslope.workspace import Workspace

if TYPE_CHECKING:
    import pyarrow as pa

log = logging.getLogger("duckslope")


class Model:
    """A read-only handle on a model file. Threads may share it; their calls take turns."""

    def __init__(self, path: Path, resources: Resources) -> None:
        self.path = path.absolute()
        self._resources = resources
        self._lock = RLock()
        self._engine: Engine | None = None
        self._info: dict[str, str] = {}
        self._relations: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<duckslope.Model {self.path}>"

    def close(self) -> None:
        """Lets go of the file. The next call opens it again, as it is by then."""
        with self._lock:
            if self._engine:
                self._engine.close()
                self._engine = None

    def predict(self, user: object, item: object, method: str | None = None) -> float:
        """The rating that `user` is expected to give `item`; the baseline if either is unknown."""
        return float(self.predict_row(user, item, method)["prediction"][0].as_py())

    def predict_row(self, user: object, item: object, method: str | None = None) -> "pa.Table":
        """The same as one row, with `support`, `is_fallback` and `is_rated`."""
        with self._workspace(method) as workspace:
            workspace.fill(
                "wanted", "one_pair", user_id=_id_text(user, "user"), item_id=_id_text(item, "item")
            )
            return self._answer(workspace)

    def predict_pairs(self, pairs: Inputs, method: str | None = None, **options: Any) -> "pa.Table":
        """Predictions for the user and item of each row of `pairs`, a path or a table, in its order."""
        refuse_unknown(options, InputOptions)
        with self._workspace(method) as workspace:
            load_pairs(workspace, pairs, InputOptions.pick(options))
            return self._answer(workspace)

    def sql(self, query: str, parameters: Sequence[Any] | None = None) -> "pa.Table":
        """The rows of a query, with `parameters` in place of its question marks."""
        with self._connected() as engine:
            return engine.arrow(query, "run the query", parameters)

    def info(self) -> "pa.Table":
        """The model's format version, settings, sources and counts."""
        return self.sql("select key, value from model_info")

    def audit(self) -> "pa.Table":
        """The users who look like fake reviewers, the most suspicious first, each with a reason."""
        return self.sql("select user_id, score, reason from suspicious_users order by score desc, user_id")

    @contextmanager
    def _connected(self) -> Iterator[Engine]:
        with self._lock:
            if self._engine is None:
                engine = Engine(self._resources)
                try:
                    self._info = attach_model(engine, self.path)
                    self._relations = [
                        row["name"] for row in engine.rows("from _relations", "read the model")
                    ]
                except DuckslopeError:
                    engine.close()
                    raise
                self._engine = engine
            yield self._engine

    @contextmanager
    def _workspace(self, method: str | None) -> Iterator[Workspace]:
        with self._connected() as engine:
            settings = Settings.pick(self._info | ({"method": method} if method else {}))
            workspace = Workspace(engine, settings=settings)
            workspace.adopt(*self._relations)
            yield workspace

    def _answer(self, workspace: Workspace) -> "pa.Table":
        method = workspace.variables["settings"].method
        plan_batch(workspace, [method], has_item_pairs="_item_pairs" in self._relations)
        profile = workspace.rows("request_profile")[0]
        for side in ("user", "item"):
            if count := profile[f"n_unknown_{side}s"]:
                others = f" and {count - 1:,} more" if count > 1 else ""
                log.warning(
                    f"Unknown {side} {profile[f'unknown_{side}']!r}{others}: predicting the baseline."
                )
        return workspace.arrow(
            f"answers_{method}", user_type=profile["user_type"], item_type=profile["item_type"]
        )


def _id_text(value: object, side: str) -> str:
    if value is None or not str(value).strip():
        raise DuckslopeError(f"The {side} id is empty. Give an id as it appears in the ratings.")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def open(path: str | os.PathLike[str], **options: Any) -> Model:
    """Opens a model file for reading. `options` are `threads`, `memory_limit` and `work_dir`."""
    refuse_unknown(options, Resources)
    model = Model(Path(path), Resources.pick(options))
    with model._connected():
        return model
