"""A progress bar on standard error, when that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

lazy from tqdm import tqdm


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], object]]:
    """Yields a function that advances the bar."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield lambda _: None
        return
    layout = "{desc} {percentage:3.0f}%|{bar:30}| {elapsed}<{remaining}"
    with tqdm(desc=label, total=total, leave=False, bar_format=layout) as bar:
        yield bar.update
