"""A model file, opened for reading."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from threading import RLock
from typing import Any, Self

lazy import pyarrow as pa

from duckslope.engines.failures import ForbiddenFileError
from duckslope.errors import UsageError
from duckslope.inputs import Inputs, with_query
from duckslope.jobs import build as building
from duckslope.jobs import export, forget, lists, questions, sql, update
from duckslope.jobs.session import Session
from duckslope.jobs.visitors import Visitor
from duckslope.settings import InputOptions, Resources, refuse_unknown

# A column of the catalogue, and how many items of a list may share a value of it.
MaxPer = tuple[str, int] | Mapping[str, int]


class Model:
    """A handle on a model file. Threads may share it; their calls take turns."""

    def __init__(self, path: Path, resources: Resources) -> None:
        self.path = path.absolute()
        self._resources = resources
        self._lock = RLock()
        self._open: Session | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<duckslope.Model {self.path}>"

    def close(self) -> None:
        """Lets go of the file. The next call opens it again, as it is by then."""
        with self._lock:
            if self._open:
                self._open.close()
                self._open = None

    def predict(self, user: object, item: object, method: str | None = None) -> float:
        """The rating that `user` is expected to give `item`; the baseline if either is unknown.

        For a visitor, `user` is their ratings, as a mapping from item to rating.
        """
        return float(self.predict_row(user, item, method)["prediction"][0].as_py())

    def predict_row(
        self,
        user: object,
        item: object,
        method: str | None = None,
        *,
        ratings: Inputs | None = None,
        **options: Any,
    ) -> pa.Table:
        """The same as one row, with `support`, `is_fallback` and `is_rated`."""
        with self._session() as session:
            if (visitor := _visitor(user, ratings)) is not None:
                return questions.predict_for_visitor(session, visitor, item, method, _input_options(options))
            return questions.predict_one(session, user, item, method)

    def predict_pairs(self, pairs: Inputs, method: str | None = None, **options: Any) -> pa.Table:
        """Predictions for the user and item of each row of `pairs`, a path or a table, in its order."""
        with self._session() as session:
            return questions.predict_pairs(session, pairs, method, _input_options(options))

    def recommend(
        self,
        user: object = None,
        n: int = 10,
        where: str | None = None,
        *,
        ratings: Inputs | None = None,
        events: Inputs | None = None,
        basket: Iterable[object] | None = None,
        again: bool = False,
        max_per: MaxPer | None = None,
        **options: Any,
    ) -> pa.Table:
        """The best `n` items that `user` has not had or, with `again`, of those that they have bought.

        `where` is an SQL condition on the columns of `items`; it is code, so never take it from
        an untrusted source. `max_per=("brand", 2)` lists at most two items of each brand.

        `ratings`, `events` and `basket` are what a visitor has just done, or what `user` has done since the
        model was built. The first two are a path, a table, or a mapping from item to rating or quantity.
        `basket` has item ids.
        """
        if isinstance(user, Mapping):
            user, ratings = None, _visitor(user, ratings)
        is_visit = any(given is not None for given in (ratings, events, basket))
        if again and is_visit:
            raise UsageError(
                "--again lists a user's stored purchases. Give it no --ratings, --events or --basket."
            )
        choice = lists.Choice(n, where, max_per)
        with self._session() as session:
            if is_visit:
                visitor = Visitor(user, ratings, events, basket, _input_options(options))
                return lists.recommend_for_visitor(session, visitor, choice)
            return (lists.recommend_again if again else lists.recommend)(session, user, choice)

    def similar(
        self,
        item: object,
        n: int = 10,
        where: str | None = None,
        *,
        max_per: MaxPer | None = None,
        bought_together: bool = False,
    ) -> pa.Table:
        """Up to `n` items, at most 50, that are liked by the users who like `item`, or bought with it.

        `where` and `max_per` are as in `recommend`.
        """
        with self._session() as session:
            choice = lists.Choice(n, where, max_per)
            return lists.similar(session, item, choice, bought_together=bought_together)

    def why(self, user: object, item: object) -> pa.Table:
        """What each of the user's own items adds to the score of `item` in their list, and its popularity."""
        with self._session() as session:
            return lists.why(session, user, item)

    def explain(self, user: object, item: object) -> pa.Table:
        """The baseline and each neighbour's contribution, which add up to the prediction."""
        with self._session() as session:
            return questions.explain(session, user, item)

    def sql(self, query: str, parameters: Sequence[Any] | None = None) -> pa.Table:
        """The rows of a query, with `parameters` in place of its question marks.

        It can open the files that it names, and no others. The first time that it names one, the model
        is opened again, without any temporary tables.
        """
        with self._session() as session:
            try:
                return sql.run_query(session, query, parameters)
            except ForbiddenFileError:
                if (files := sql.named_files(query, parameters)) <= session.files:
                    raise
            self._open = sql.widened(session, files)
            return sql.run_query(self._open, query, parameters)

    def info(self) -> pa.Table:
        """The model's format version, settings, sources and counts."""
        with self._session() as session:
            return questions.info(session)

    def relations(self) -> pa.Table:
        """Its tables and views, the important ones first, with a line on each."""
        with self._session() as session:
            return session.public.arrow("main_relations", database=session.file.alias)

    def audit(self) -> pa.Table:
        """The users who look like fake reviewers, ring by ring, each with a reason."""
        with self._session() as session:
            return questions.audit(session)

    def export(
        self, folder: str | os.PathLike[str], format: str = "parquet", *, personal: bool = False
    ) -> list[Path]:
        """Writes the lists of items as `parquet` or `csv`, and returns the paths.

        Each row rests on at least 5 users. `personal` writes all rows and each user's list: personal data.
        """
        with self._session() as session:
            return export.export(session, Path(folder), format, personal=personal)

    def update(
        self,
        ratings: Inputs | None = None,
        *,
        query: str | None = None,
        events: Inputs | None = None,
        events_query: str | None = None,
        delete: Inputs | None = None,
        items: Inputs | None = None,
        network: Inputs | None = None,
        verdicts: Inputs | None = None,
        **options: Any,
    ) -> Self:
        """Adds and changes `ratings`, adds `events`, removes the pairs in `delete`, and builds again.

        `query` and `events_query` are DuckDB queries that give ratings and events.
        `items` and `network` replace the stored ones, and `verdicts` those on the same users.
        With no inputs, it takes up what SQL has changed.
        `options` are `available`, `max_per` and input options, in place of the stored ones.
        """
        with self._lock:
            self.close()
            ratings, events = with_query(ratings, query), with_query(events, events_query)
            update.update(
                self.path, self._resources, ratings, events, delete, items, network, verdicts, options
            )
        return self

    def forget(self, *users: object) -> Self:
        """Removes users, given one by one or as any iterable of ids, and all their influence."""
        with self._lock:
            self.close()
            forget.forget(self.path, self._resources, users)
        return self

    @contextmanager
    def _session(self) -> Iterator[Session]:
        with self._lock:
            self._open = self._open or Session(self.path, self._resources)
            yield self._open


def _visitor(user: object, ratings: Inputs | None) -> Inputs | None:
    if user is not None and ratings is not None:
        raise UsageError("Give a user or a visitor's ratings, not both.")
    return user if isinstance(user, Mapping) else ratings


def _input_options(options: Mapping[str, Any]) -> InputOptions:
    refuse_unknown(options, InputOptions)
    return InputOptions.pick(options)


def open(path: str | os.PathLike[str], **options: Any) -> Model:
    """Opens a model file for reading. `options` are `threads`, `memory_limit`, `work_dir` and `max_hours`."""
    refuse_unknown(options, Resources)
    model = Model(Path(path), Resources.pick(options))
    with model._session():
        return model


def build(
    ratings: Inputs | None = None,
    output: str | os.PathLike[str] | None = None,
    *,
    query: str | None = None,
    events: Inputs | None = None,
    events_query: str | None = None,
    items: Inputs | None = None,
    network: Inputs | None = None,
    verdicts: Inputs | None = None,
    force: bool = False,
    **options: Any,
) -> Model:
    """Builds a model file from ratings, events or both, and returns it.

    `ratings` and `events` are each a path, a table in memory, or a list of those. `query` and `events_query`
    are DuckDB queries that give them, and `items` is the catalogue.
    `verdicts` has your own decisions on reviewers: `user_id` and `is_fake`.
    `options` are those of `duckslope build`, with underscores: `available="in_stock"`, `min_trust=0.8`.
    """
    ratings, events = with_query(ratings, query), with_query(events, events_query)
    path = building.build(ratings, events, output, items, network, verdicts, force, options)
    return Model(path, replace(Resources.pick(options), engine="duckdb", master=None))
