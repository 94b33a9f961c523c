"""What an evaluation concludes."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

lazy import pyarrow as pa

from duckslope.jobs.evaluate.command import build_command
from duckslope.jobs.evaluate.request import Request
from duckslope.jobs.evaluate.study import Findings
from duckslope.jobs.evaluate.wording import Answer, answers

_WIDTH = 110


@dataclass(frozen=True)
class Advice:
    """Printed, it is the text that `duckslope evaluate` ends with."""

    # What `evaluate` returns.
    rows: pa.Table
    # The quality of the lists, with the column `tested_on` for each split; None if it was not measured.
    lists: pa.Table | None
    answers: Sequence[Answer]
    # The options to give `build` beside the inputs, and its command. A stored model gets neither.
    options: Mapping[str, Any]
    command: str | None

    @classmethod
    def of(cls, request: Request, rows: pa.Table, found: Findings, *, is_stored: bool = False) -> Advice:
        tables = [
            (table := lists.table()).add_column(0, "tested_on", [[lists.holdout.description] * len(table)])
            for lists in found.lists
        ]
        options = {} if is_stored else found.settings.chosen() | request.reading.chosen()
        return cls(
            rows,
            pa.concat_tables(tables, promote_options="default") if tables else None,
            answers(found, is_stored=is_stored),
            options,
            None if is_stored else build_command(request, options),
        )

    def __str__(self) -> str:
        wrapper = textwrap.TextWrapper(_WIDTH, "  ", "    ", break_on_hyphens=False, break_long_words=False)
        paragraphs = [
            "\n".join([f"{question} ({measure})" if measure else question, *map(wrapper.fill, lines)])
            for question, measure, lines in self.answers
        ]
        return "\n\n".join([*paragraphs, *[f"To build it: {self.command}"] * bool(self.command)])
