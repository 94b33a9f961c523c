"""Ratings: checked, typed, and one for each user and item."""

import logging
from dataclasses import dataclass, replace
from typing import Any

from duckslope.engines import Engine
from duckslope.errors import DuckslopeError
from duckslope.graph.dataset import Dataset
from duckslope.graph.rendering import select
from duckslope.inputs.layouts import RATINGS, STORED
from duckslope.inputs.sources import Inputs, StoredTable
from duckslope.inputs.staging import Staged, staging
from duckslope.settings import InputOptions

log = logging.getLogger("duckslope")

# People do rate things again, but seldom this often. More suggests one id that many people share.
_MANY_REPEATS, _MANY_REPEATS_SHARE = 3, 0.02


@dataclass(frozen=True)
class Checked:
    """The ratings or the events of some inputs."""

    # With the columns of latest_rows.sql, or of event_rows.sql.
    table: str
    # With the columns of the relation skipped_rows.
    skipped: str
    sources: tuple[str, ...]
    # The options, with what the files have settled: the order of dates, and names for positions.
    options: InputOptions

    def dataset(self) -> Dataset:
        return Dataset(self.table, self.skipped, options=self.options, sources=self.sources)


def read_ratings(
    engine: Engine, inputs: Inputs, options: InputOptions, remembered: InputOptions | None = None
) -> Checked:
    with staging(engine, inputs, RATINGS, options, remembered) as staged:
        if not options.skip_bad_rows:
            _check_ids(staged)
        if not staged.profile["n_usable"]:
            detail = (
                "every row is unrated, anonymous or bad"
                if staged.profile["n_read"]
                else "it has no rows of data"
            )
            raise DuckslopeError(
                f"There are no ratings in {staged.names}: {detail}. "
                "Give a file with a user, an item and a rating in each row."
            )
        if options.scale is None:
            _check_scale(staged)
        ratings, n_superseded = _latest(staged, options)
        log.info(_summary(staged.profile, n_superseded))
        if n_superseded >= max(_MANY_REPEATS, _MANY_REPEATS_SHARE * staged.profile["n_usable"]):
            _report_busiest(staged, ratings)
        report_lookalikes(staged, ratings.table)
        _report_votes(staged.profile)
        return ratings


def check_ratings(engine: Engine, table: str, name: str, options: InputOptions) -> Checked:
    """The same checks on a model's own table, which SQL may have changed. It may be empty."""
    with staging(engine, StoredTable(name, table), STORED, options) as staged:
        ratings, n_superseded = _latest(staged, options)
        if engine.count(ratings.skipped):
            log.info(f"{name}: {_summary(staged.profile, n_superseded)}")
        return ratings


def id_types_of(staged: Staged) -> dict[str, str]:
    return {
        f"{side}_type": "varchar" if staged.profile[f"integer_{side}s"] is False else "bigint"
        for side in ("user", "item")
    }


def settled_options(staged: Staged, options: InputOptions) -> InputOptions:
    date_order = options.date_order or staged.date_order
    return replace(options, date_order=date_order, **_named_positions(staged, options))


def _latest(staged: Staged, options: InputOptions) -> tuple[Checked, int]:
    types = id_types_of(staged)
    if staged.unclear_date:
        _check_dates(staged, types)
    names = tuple(source.stored_name for source in staged.sources)
    superseded = staged.store("superseded_rows", time="rated_at", **types)
    ratings = Checked(
        staged.store("latest_rows", superseded=superseded, **types),
        staged.store("unused_rows", superseded=superseded, file_names=names),
        names,
        settled_options(staged, options),
    )
    n_superseded = staged.engine.count(superseded)
    staged.engine.drop(superseded)
    return ratings, n_superseded


def _named_positions(staged: Staged, options: InputOptions) -> dict[str, Any]:
    """The header's name for each column that was chosen by position, which a later file may move."""
    columns = staged.sources[0].columns
    return {
        role.option: columns.names[at]
        for role, at in columns.positions.items()
        if role.option
        and (role.requested(options) or "").isdecimal()
        and columns.has_header
        and columns.names[at]
    }


def _check_ids(staged: Staged) -> None:
    n_read, lacking = (
        staged.profile["n_read"],
        {side: staged.profile[f"n_no_{side}"] for side in ("user", "item")},
    )
    if sum(lacking.values()) > n_read / 2:
        side = max(lacking, key=lacking.__getitem__)
        raise DuckslopeError(
            f"In {staged.names}, {lacking[side]:,} of {n_read:,} rows have no {side} id. Choose another "
            f"column with --{side}-column or, if this one is right, leave the rows out with --skip-bad-rows."
        )


def report_lookalikes(staged: Staged, table: str) -> None:
    """Such ids may or may not be one, since many systems tell ids apart by case."""
    for side in (side for side in ("user", "item") if staged.profile[f"integer_{side}s"] is False):
        for row in staged.engine.rows(select("lookalike_ids", ratings=table, side=side), "check the ids"):
            log.warning(
                f"Some {side} ids look alike, such as {row['id']!a} and {row['other_id']!a}. "
                "They are kept apart. If they are the same, make them so with --query."
            )


def _report_busiest(staged: Staged, ratings: Checked) -> None:
    (busiest,) = staged.rows("busiest_user", kept=ratings.table)
    log.warning(
        f"The user with the most repeats is {busiest['user_id']!r}, with {busiest['n_repeats']:,}. If that "
        "id stands for nobody, give it with --anonymous. If the column is the wrong one, give --user-column."
    )


def _check_scale(staged: Staged) -> None:
    for odd in staged.rows("implausible_ratings"):
        rating, low, high = (f"{odd[name]:.15g}" for name in ("rating", "low", "high"))
        if odd["finding"] == "code":
            raise DuckslopeError(
                f"{staged.place(odd)}: the rating {rating} is common, but lies far from the others, which "
                f"run from {low} to {high}. If it means 'not rated', give --unrated {rating}. If it is a "
                f"rating, give --scale {rating} {high}."
            )
        if odd["finding"] == "stray":
            raise DuckslopeError(
                f"{staged.place(odd)}: the rating {rating} lies far from the others, which run from {low} "
                f"to {high}. If it means 'not rated', give --unrated {rating}. If it is a mistake, "
                f"correct it or give --scale {low} {high} --skip-bad-rows. "
                "If it is right, give the true --scale."
            )
        raise DuckslopeError(
            f"{staged.place(odd)}: the rating {rating} looks like an id or a time; the column runs from "
            f"{low} to {high}. Choose another with --rating-column or, if these are ratings, "
            "give their --scale."
        )


def _check_dates(staged: Staged, types: dict[str, str]) -> None:
    unclear = f"dates such as {staged.unclear_date} could have the day or the month first"
    fix = "Give --date-order day-first or month-first."
    for row in staged.rows("date_order_matters", **types):
        raise DuckslopeError(
            f"{staged.place(row)}: {unclear}, and that decides which of two ratings is the later. {fix}"
        )
    log.warning(f"{staged.names}: {unclear}, so they are not kept in rated_at. {fix}")


def _summary(profile: dict[str, Any], n_superseded: int) -> str:
    skipped = {
        "not rated": profile["n_unrated"],
        "with no user": profile["n_no_user"],
        "with no item": profile["n_no_item"],
        "anonymous": profile["n_anonymous"],
        "replaced by a later rating": n_superseded,
        "bad": profile["n_bad"],
    }
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in skipped.items() if count)
    n_kept = profile["n_usable"] - n_superseded
    return f"Kept {n_kept:,} of {profile['n_read']:,} rows" + (f"; skipped {reasons}." if reasons else ".")


def _report_votes(profile: dict[str, Any]) -> None:
    if profile["lacks_totals"]:
        log.info("There are helpful votes but no total, so no trust ratio: every rating counts as unvoted.")
    if profile["n_overvoted"]:
        log.info(f"Rows with more helpful votes than votes, counted as ratio 1: {profile['n_overvoted']:,}.")
