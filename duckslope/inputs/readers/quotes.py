"""Mends the quote marks of delimited text, since a CSV parser lets one stray mark swallow the rows below."""

import re

import pyarrow.compute as pc

# A mark at the start of a field, and the value that it opens, if any.
_QUOTED = r"""(?x) [{edge}] [ ]*+ " (?:
      (?P<escaped>  [^"\\]*+ (?:\\[\s\S][^"\\]*+)* ) {end}   # Spark and MySQL put a backslash before a mark.
    | (?P<standard> [^"]*+   (?:""[^"]*+)*         ) {end}
    | (?P<partial>  [^"\n]*+ (?:""[^"\n]*+)*       ) "(?!")  # The field goes on after the closing mark.
)?"""


def mended(text: str, delimiter: str, width: int | None = None, *, is_whole: bool = True) -> tuple[str, str]:
    """Standard CSV with as many rows as the text has lines, and the rest, which ends inside a value."""
    edge = delimiter + "\n"
    if '"' not in text or _is_standard(text, edge, barred=r"\n\t\\"):
        return text, ""
    # If some line needs its marks to be a row, and no mark is out of place, all of them are meant.
    needs_marks = any(line.count(delimiter) + 1 != width for line in text.split("\n") if '"' in line)
    are_meant = width and needs_marks and _is_standard(text, edge)

    def mend(match: re.Match[str]) -> str:
        before, field = match[0][0], match[0][1:]
        if match.end() == len(match.string):
            return before + field.replace("\n", "\r")
        if not match.lastgroup or (not are_meant and _is_stray(match, delimiter, width)):
            # After white space, which is trimmed later, a mark is mere text.
            return re.sub(f'(?<=[{edge}])"', '\f"', match[0])
        if '"' in (value := match[match.lastgroup]) and match.lastgroup == "escaped":
            value = re.sub(r'\\(["\\])', r"\1", value).replace('"', '""')
        return before + f'"{value}"'.replace("\n", "\r")

    end = f'"(?=[ ]*[{edge}])' if is_whole else rf'(?:"(?=[ ]*[{edge}])|\Z)'
    rows, newline, rest = re.sub(_QUOTED.format(edge=edge, end=end), mend, "\n" + text)[1:].rpartition("\n")
    # The text had no CR, so each is now a line break within a row. It adds an empty row below that one.
    padded = re.sub("\r.*", lambda row: row[0].replace("\r", "\n") + "\n" * row[0].count("\r"), rows)
    return padded + newline, rest.replace("\r", "\n")


def _is_standard(text: str, edge: str, barred: str = "") -> bool:
    """Whether no mark is out of place, and no quoted value holds a `barred` character."""
    opened = f'"(?:[^"{barred}]|"")*'
    form = f'^(?:(?:{opened}"|[^"{edge}]*)[{edge}])*(?:{opened})?$'
    return bool(pc.match_substring_regex(text, form).as_py())


def _is_stray(match: re.Match[str], delimiter: str, width: int | None) -> bool:
    """Whether the lines of a quoted value are rows without its marks."""
    text, value = match.string, match[0][1:]
    around = text[text.rfind("\n", 0, match.start() + 1) + 1 : text.find("\n", match.end())]
    lines = [line for line in around.split("\n") if line]
    width = width or around.count(delimiter) - value.count(delimiter) + 1
    n_rows = sum(line.count(delimiter) + 1 == width for line in lines)
    if len(lines) == 1:
        # A closed pair of marks around a separator is meant, unless that is a tab.
        return n_rows == 1 and (match.lastgroup == "partial" or (delimiter == "\t" and "\t" in value))
    is_prose = delimiter in ",;" and all(re.search("[,;] ", line) for line in lines[1:])
    return n_rows > len(lines) / 2 and not is_prose
