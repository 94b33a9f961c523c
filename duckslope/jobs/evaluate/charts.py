"""Where a chart's marks go. Places are percentages, so that a page can stretch a chart but not its text."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

_MOST_STEPS = 4


@dataclass(frozen=True)
class Axis:
    """It runs from one round number to another."""

    first: int
    last: int
    step: float
    is_share: bool = False

    @classmethod
    def over(cls, values: Iterable[float]) -> Self:
        low, high = min(values := list(values)), max(values)
        span = max(high - low, 0.001)
        unit = 10.0 ** math.floor(math.log10(span / _MOST_STEPS))
        step = next(unit * times for times in (1, 2, 5, 10) if unit * times * _MOST_STEPS >= span)
        first = math.floor(round(low / step, 9))
        return cls(first, max(first + 1, math.ceil(round(high / step, 9))), step)

    def place(self, value: float) -> float:
        return round(100 * (value / self.step - self.first) / (self.last - self.first), 2)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        digits = max(0, -math.floor(round(math.log10(self.step), 9)))
        values = (number * self.step for number in range(self.first, self.last + 1))
        return [(self.place(v), f"{v:.0%}" if self.is_share else f"{v:.{digits}f}") for v in values]


SHARE_AXIS = Axis(0, 4, 0.25, is_share=True)
