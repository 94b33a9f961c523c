"""The findings of an evaluation in plain sentences."""

from collections.abc import Iterator
from typing import NamedTuple

from duckslope.jobs.evaluate.command import as_arguments
from duckslope.jobs.evaluate.results import Errors, ListQuality, Results, Row
from duckslope.jobs.evaluate.study import Findings
from duckslope.settings import Settings

VERDICTS = {
    "better": "better",
    "worse": "worse",
    "noise": "within the noise",
    "slight": "too close to matter",
    "unsure": "too few users to tell",
}
_RIVALS = {"popular": "the most popular items", "most_often": "what each user bought most often"}


class Answer(NamedTuple):
    question: str
    # What its figures are.
    measure: str | None
    lines: list[str]


def answers(found: Findings, *, is_stored: bool = False) -> list[Answer]:
    """`is_stored` says that they are about a model that is built already."""
    result = []
    if found.lists or found.gaps:
        measure = f"nDCG of the first {found.lists[0].length} items; 1 is perfect" if found.lists else None
        result.append(Answer("How good are the lists?", measure, [*_on_lists(found), *found.gaps]))
    if errors := found.errors:
        is_choice = len(errors.methods) > 1 and not is_stored
        question = "Which method predicts ratings best?" if is_choice else "How good are the predictions?"
        lines = _on_stored_errors(errors) if is_stored else _on_methods(found, errors)
        result.append(Answer(question, "RMSE, the typical miss; lower is better", list(lines)))
    if found.by_trust:
        result.append(Answer("How should helpfulness votes count?", None, list(_on_trust(found))))
    return result


def name_of(results: Results, row: Row) -> str:
    """A trial's method, and its swept settings as they are typed."""
    return " ".join([*[row.get("method")] * ("method" in row), *_swept(results, row)])


def _swept(results: Results, row: Row) -> Iterator[str]:
    return as_arguments({name: row[name] for name in results.swept})


def _verdict(row: Row) -> str:
    if row["verdict"] == "unsure":
        return VERDICTS["unsure"]
    gain, margin = abs(row["gain"]), row["margin"]
    digits = 4 if 0 < margin < 0.001 else 3
    if row["verdict"] in ("better", "worse"):
        return f"{row['verdict']} by {gain:.{digits}f} ± {margin:.{digits}f}"
    return f"{VERDICTS[row['verdict']]} ({row['gain']:+.{digits}f} ± {margin:.{digits}f})"


def _on_lists(found: Findings) -> Iterator[str]:
    deciding = found.deciding_lists
    advised = deciding.advised() if deciding else None
    for lists in found.lists:
        rows, shown = lists.rows(), {name: (advised or lists.reference)[name] for name in lists.swept}
        for ours in (row for row in rows if row["ranker"] == "default" and shown.items() <= row.items()):
            rival = lists.find(rows, ours | lists.rival_of(ours))
            is_again = ours.get("list") == "buy_again"
            subject = "The buy_again lists score" if is_again else f"On {lists.holdout.description} they score"
            yield (
                f"{subject} {ours['ndcg']:.3f}, against {rival['ndcg']:.3f} for "
                f"{_RIVALS[rival['ranker']]}: {_verdict(ours)}."
            )
            if lists is deciding and not is_again:
                yield from _on_outcome(lists, ours, rival, is_second=lists is not found.lists[0])
    if deciding and advised and deciding.swept:
        yield from _on_list_sweep(deciding, advised)


def _on_outcome(lists: ListQuality, ours: Row, rival: Row, *, is_second: bool) -> Iterator[str]:
    yield "Expect the second figure in use, where lists must foresee what comes later. " * is_second + (
        f"{ours['hit_rate']:.0%} of {ours['n_users']:,} users found an item that they went on to "
        f"{'like' if lists.holdout.tested == 'ratings' else 'buy'} in their list, "
        f"and {rival['hit_rate']:.0%} among the popular items."
    )
    if ours["verdict"] == "worse":
        yield "Until there is more to learn from, show popular_items instead."


def _on_list_sweep(lists: ListQuality, advised: Row) -> Iterator[str]:
    reference = name_of(lists, lists.reference)
    if lists.reference.items() <= advised.items():
        yield f"These are the figures of {reference}, which no other setting beats beyond the noise."
    else:
        yield f"These are the figures of {name_of(lists, advised)}. Against {reference}: {_verdict(advised)}."


def _on_methods(found: Findings, errors: Errors) -> Iterator[str]:
    rows, advised = errors.contenders(), errors.advised()
    best, reference = rows[0], errors.find(rows, errors.reference)
    where, usual = f"On {errors.holdout.description}", name_of(errors, reference)
    is_default = errors.settings_of(reference).items() <= vars(Settings()).items()
    usual = f"the default, {usual}" if is_default else usual
    if len(rows) == 1:
        yield f"{where}, {name_of(errors, best)} scores {best['rmse']:.3f}."
    elif best is reference:
        yield f"{where}, the best is {usual}, with {best['rmse']:.3f}."
    else:
        yield (
            f"{where}, {name_of(errors, best)} scores {best['rmse']:.3f}, against {reference['rmse']:.3f} "
            f"for {usual}: {_verdict(best)}."
        )
        if advised["verdict"] != "better":
            yield "That is no reason to change."
        elif errors.settings_of(advised) != errors.settings_of(best):
            yield f"The safer choice is {name_of(errors, advised)}, with {advised['rmse']:.3f}: {_verdict(advised)}."
    if sampled := found.sampled_errors:
        (leader,) = (row for row in sampled.rows() if row["method"] != Settings.method)
        yield (
            f"The default, {Settings.method}, is too slow to score in full. Against it, on a sample of "
            f"{leader['n_test']:,} of those ratings, {leader['method']} is {_is(leader)}."
        )
    if found.settings.rank_by == "score":
        yield "The method changes predicted ratings only: every list stays the same."


def _is(row: Row) -> str:
    return "scored on " * (row["verdict"] == "unsure") + _verdict(row)


def _on_stored_errors(errors: Errors) -> Iterator[str]:
    rows = errors.rows()
    reference = errors.find(rows, errors.reference)
    for row in [row for row in rows if row is not reference] or [reference]:
        against = f", against {reference['rmse']:.3f} for the baseline: {_verdict(row)}"
        yield (
            f"On {row['n_test']:,} later ratings, {row['method']} scores {row['rmse']:.3f}"
            f"{against * (row is not reference)}."
        )


def _on_trust(found: Findings) -> Iterator[str]:
    for results in found.by_trust:
        rows = sorted(results.contenders(), key=lambda row: results.sweeps["trust"].index(row["trust"]))
        usual, *others = (f"{row[results.measure]:.3f} with {row['trust']}" for row in rows)
        judged = [f"{text} ({VERDICTS[row['verdict']]})" for text, row in zip(others, rows[1:], strict=True)]
        subject = f"The RMSE of {rows[0]['method']} is" if isinstance(results, Errors) else "The lists score"
        yield f"{subject} {usual}, {' and '.join(judged)}."
    if found.settings.trust == Settings.trust:
        yield f"Keep the default, --trust {Settings.trust}."
    elif found.settings.trust == "off":
        yield "Use --trust off, unless you count on the votes to hold back fake reviews."
    else:
        yield f"Use --trust {found.settings.trust}."
