"""Splits a block of flawless CSV with pyarrow, which is the quick way."""

from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv


def split_flawless(
    block: str, line: int, delimiter: str, kept: dict[str, int], width: int
) -> tuple[pa.Table, int, str] | None:
    """The rows, the number of lines that they take, and the text that is left. None if there is a flaw."""
    starts, rest, names = None, "", list(map(str, range(width)))
    if has_quotes := '"' in block:
        lines = pc.split_pattern(pa.array([block]), "\n").flatten()[:-1]
        is_open = pc.bit_wise_and(pc.cumulative_sum(pc.count_substring(lines, '"')), 1)
        ends = pc.add(pc.indices_nonzero(pc.equal(is_open, 0)).cast(pa.int64()), 1)
        if '\\"' in block or not len(ends) or (len(ends) < len(lines) and _are_rows(lines, delimiter, width)):
            return None
        starts, n_lines = pa.concat_arrays([pa.array([0]), ends[:-1]]), ends[-1].as_py()
        rest = "\n".join([*lines[n_lines:].to_pylist(), block[block.rfind("\n") + 1 :]])
        block, end = block[: len(block) - len(rest)], f"\n\\x{ord(delimiter):02x}"
        # pyarrow would pass over a quote mark that is out of place.
        if not pc.match_substring_regex(block, f'^(?:(?:"(?:[^"]|"")*"|[^"{end}]*)[{end}])*$').as_py():
            return None
    form = csv.ParseOptions(delimiter=delimiter, newlines_in_values=has_quotes, ignore_empty_lines=False)
    as_text = csv.ConvertOptions(
        column_types=dict.fromkeys(names, pa.string()),
        include_columns=[names[at] for at in kept.values()],
        strings_can_be_null=True,
        null_values=[""],
        check_utf8=False,
    )
    try:
        table = csv.read_csv(pa.py_buffer(block.encode()), csv.ReadOptions(column_names=names), form, as_text)
    except pa.ArrowInvalid:
        return None
    # Trimming is slow, and most large files have nothing to trim.
    has_blanks = not block.isascii() or any(blank in block for blank in " \t" if blank != delimiter)
    cells = list(map(pc.utf8_trim_whitespace, table.columns)) if has_blanks else table.columns
    is_filled = reduce(pc.or_kleene, (pc.binary_length(column).cast(pa.bool_()) for column in cells))
    if not has_quotes:
        starts, n_lines = pa.arange(0, len(table)), len(table)
    cells += [pc.add(starts, line), pa.nulls(len(table), pa.bool_())]
    batch = pa.table(cells, [*kept, "line", "problem"])
    return batch if pc.all(is_filled, skip_nulls=False).as_py() else batch.filter(is_filled), n_lines, rest


def _are_rows(lines: pa.Array, delimiter: str, width: int) -> bool:
    """Whether each line could be a row by itself, in which case the quote marks that join some are strays."""
    return set(pc.count_substring(lines, delimiter).unique().to_pylist()) <= {0, width - 1}
