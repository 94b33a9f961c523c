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
_RIVALS = {"popular": "popular items", "most_often": "the most often bought", "chance": "a random order"}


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
    method = [row["method"]] if "method" in row else []
    return " ".join([*method, *as_arguments({name: row[name] for name in results.swept})])


def _verdict(row: Row) -> str:
    """A sentence on a row's gain over its rival."""
    verdict = VERDICTS[row["verdict"]].capitalize()
    if row["verdict"] in ("unsure", "slight"):
        return f"{verdict}."
    gain, margin = abs(row["gain"]), row["margin"]
    digits = 4 if 0 < margin < 0.001 else 3
    size = "of" if row["verdict"] == "noise" else f"by {gain:.{digits}f}"
    return f"{verdict} {size} ± {margin:.{digits}f}."


def _on_lists(found: Findings) -> Iterator[str]:
    deciding = found.deciding_lists
    advised = deciding.advised() if deciding else None
    for lists in found.lists:
        rows, shown = lists.rows(), {name: (advised or lists.reference)[name] for name in lists.swept}
        for ours in (row for row in rows if row["ranker"] == "default" and shown.items() <= row.items()):
            rival = lists.find(rows, ours | lists.rival_of(ours))
            is_again = ours.get("list") == "buy_again"
            subject = "Items to buy again" if is_again else f"On {lists.holdout.description}"
            yield (
                f"{subject}: {ours['ndcg']:.3f}, against {rival['ndcg']:.3f} for {_RIVALS[rival['ranker']]}. "
                f"{_verdict(ours)}"
            )
            if lists is deciding and not is_again:
                yield from _on_outcome(found, lists, ours, rival)
    if deciding and advised and deciding.swept:
        yield from _on_list_sweep(deciding, advised)


def _on_outcome(found: Findings, lists: ListQuality, ours: Row, rival: Row) -> Iterator[str]:
    opening = "Expect the second in real use. There, " if lists.holdout.is_by_time else "In the first, "
    n_splits = sum(one.holdout.rival == lists.holdout.rival for one in found.lists)
    verb = "liked" if lists.holdout.tested == "ratings" else "bought"
    yield (
        f"{opening * (n_splits > 1)}{ours['hit_rate']:.0%} of {ours['n_users']:,} users {verb} "
        f"a listed item ({rival['hit_rate']:.0%} with {_RIVALS[rival['ranker']]})."
    )
    if ours["verdict"] == "worse" and rival["ranker"] == "popular":
        yield "Until there is more to learn from, show popular_items instead."


def _on_list_sweep(lists: ListQuality, advised: Row) -> Iterator[str]:
    reference = name_of(lists, lists.reference)
    if lists.reference.items() <= advised.items():
        yield f"These are the figures of {reference}, which no other setting beats beyond the noise."
    else:
        yield f"These are the figures of {name_of(lists, advised)}."
        yield f"Against {reference}, it is {_verdict(advised).lower()}"


def _on_methods(found: Findings, errors: Errors) -> Iterator[str]:
    rows, advised = errors.contenders(), errors.advised()
    best, reference = rows[0], errors.find(rows, errors.reference)
    is_default = errors.settings_of(reference).items() <= vars(Settings()).items()
    usual = "the default " * is_default + name_of(errors, reference)
    if len(rows) == 1:
        yield f"{name_of(errors, best)}: {best['rmse']:.3f}, on {errors.holdout.description}."
        yield "Leave out --method to compare it with the others."
    elif best is reference:
        yield f"None beats {usual}, with {best['rmse']:.3f}."
    else:
        yield (
            f"{name_of(errors, best)}: {best['rmse']:.3f}, against {reference['rmse']:.3f} for {usual}. "
            f"{_verdict(best)}"
        )
    if found.sampled_errors:
        yield _on_sample(found.sampled_errors)
    elif best is not reference and advised["verdict"] != "better":
        yield "That is no reason to change."
    elif errors.settings_of(advised) != errors.settings_of(best):
        yield f"Choose {name_of(errors, advised)} instead: {advised['rmse']:.3f}. {_verdict(advised)}"
    if found.settings.rank_by == "score":
        yield "The method changes predicted ratings only: every list stays the same."


def _on_sample(errors: Errors) -> str:
    rows, advised = errors.contenders(), errors.advised()
    usual = errors.find(rows, errors.reference)
    leader = advised if advised["verdict"] == "better" else next(row for row in rows if row is not usual)
    return (
        f"The default {Settings.method} is slow here, so it was tried on {usual['n_test']:,} ratings. "
        f"It has {usual['rmse']:.3f} there, and {name_of(errors, leader)} has "
        f"{usual['rmse'] - leader['gain']:.3f}. {_verdict(leader)}"
    )


def _on_stored_errors(errors: Errors) -> Iterator[str]:
    rows = errors.rows()
    reference = errors.find(rows, errors.reference)
    for row in [row for row in rows if row is not reference] or [reference]:
        against = f", against {reference['rmse']:.3f} for the baseline"
        yield (
            f"{row['method']} on {row['n_test']:,} later ratings: {row['rmse']:.3f}"
            + ("." if row is reference else f"{against}. {_verdict(row)}")
        )


def _on_trust(found: Findings) -> Iterator[str]:
    for results in found.by_trust:
        rows = sorted(results.contenders(), key=lambda row: results.sweeps["trust"].index(row["trust"]))
        usual, *others = (f"{row['trust']} {row[results.measure]:.3f}" for row in rows)
        judged = [f"{text} ({VERDICTS[row['verdict']]})" for text, row in zip(others, rows[1:], strict=True)]
        subject = f"RMSE of {rows[0]['method']}" if isinstance(results, Errors) else "nDCG of the lists"
        yield f"{subject}: {', '.join([usual, *judged])}."
    if found.settings.trust == Settings.trust:
        yield f"Keep --trust {Settings.trust}: it holds back fake reviews, which this test does not reward."
    else:
        yield f"Use --trust {found.settings.trust}, unless you need the default to hold back fake reviews."
