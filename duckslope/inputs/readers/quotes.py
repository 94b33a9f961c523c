"""Mends the quote marks of delimited text, since a CSV parser lets one stray mark swallow the rows below."""

import re
from collections.abc import Iterator

import pyarrow.compute as pc

# A mark at the start of a field, and the value that it opens, if any. A partial one ends before its field.
_QUOTED = r"""(?x) [{edge}] [ ]*+ " (?:
      (?P<escaped>  [^"{escape}]*+ (?:{escape}[\s\S][^"{escape}]*+)* ) {end}
    | (?P<standard> [^"]*+         (?:""[^"]*+)*                     ) {end}
    | (?P<partial>  [^"\n]*+       (?:""[^"\n]*+)*                   ) "(?!")
)?"""


def mended(text: str, delimiter: str, width: int | None = None, *, is_whole: bool = True) -> tuple[str, str]:
    """Standard CSV with as many rows as the text has lines, and the rest, which ends inside a value."""
    if '"' not in text or _is_standard(text, delimiter, barred=r"\n\t"):
        return text, ""
    rows, newline, rest = "".join(_pieces("\n" + text, delimiter, width, is_whole))[1:].rpartition("\n")
    # An empty row for each line break within a value keeps the rows in step with the lines.
    padded = re.sub("\r.*", lambda row: row[0].replace("\r", "\n") + "\n" * row[0].count("\r"), rows)
    return padded + newline, rest.replace("\r", "\n")


def _pieces(text: str, delimiter: str, width: int | None, is_whole: bool) -> Iterator[str]:
    """The mended text, with a CR, which it never holds, for each line break within a value."""
    is_standard = _is_standard(text, delimiter, may_run_on=not is_whole)
    # If no mark is out of place, one line that needs its marks to be a row shows that all are meant.
    marked = (line for line in text.split("\n") if '"' in line)
    are_meant = is_standard and width and any(line.count(delimiter) + 1 != width for line in marked)
    edge, at = delimiter + "\n", 0
    end = f'"(?=[ ]*[{edge}])' if is_whole else rf'(?:"(?=[ ]*[{edge}])|\Z)'
    # Spark and MySQL put a backslash before a mark.
    quoted = re.compile(_QUOTED.format(edge=edge, end=end, escape=r"\r" if is_standard else r"\\"))
    while match := quoted.search(text, at):
        yield text[at : match.start() + 1]
        at = match.start() + 1
        if match.end() == len(text):
            yield text[at:].replace("\n", "\r")
            return
        if match.lastgroup and (are_meant or not _is_stray(match, delimiter, width)):
            if '"' in (value := match[match.lastgroup]) and match.lastgroup == "escaped":
                value = re.sub(r'\\(["\\])', r"\1", value).replace('"', '""')
            yield f'"{value}"'.replace("\n", "\r")
            at = match.end()
        else:
            # After white space, which is trimmed later, a mark is mere text.
            yield "\f"
    yield text[at:]


def _is_standard(text: str, delimiter: str, barred: str = "", *, may_run_on: bool = False) -> bool:
    """Whether no mark is out of place, and no quoted value holds a `barred` character."""
    opened = f'"(?:[^"{barred}]|"")*'
    fields = f'(?:(?:{opened}"|[^"{delimiter}\n]*)[{delimiter}\n])*'
    return bool(pc.match_substring_regex(text, f"^{fields}(?:{opened * may_run_on})?$").as_py())


def _is_stray(match: re.Match[str], delimiter: str, width: int | None) -> bool:
    """Whether the lines of a quoted value are rows without its marks."""
    text, value = match.string, match[0][1:]
    if "\n" not in value:
        # A closed pair of marks around a separator is meant, unless that is a tab.
        is_doubtful = match.lastgroup == "partial" or (delimiter == "\t" and "\t" in value)
        # A line with too many fields ahead is not measured, which would be slow for each of its marks.
        too_wide = re.compile(f"(?:[^{delimiter}\n]*+[{delimiter}]){{{width}}}")
        if not (width and is_doubtful) or too_wide.match(text, match.end()):
            return False
    around = text[text.rfind("\n", 0, match.start() + 1) + 1 : text.find("\n", match.end())]
    n_fields = around.count(delimiter) - value.count(delimiter) + 1
    are_rows = [line.count(delimiter) + 1 == (width or n_fields) for line in around.split("\n") if line]
    # In prose, a space follows every comma.
    is_prose = delimiter in ",;" and width in (None, n_fields) and not re.search(rf"{delimiter}\S", value)
    return sum(are_rows) > len(are_rows) / 2 and not (is_prose and "\n" in value)
