"""Values and names as SQL, so that text can only ever be text."""

from typing import Any


def quoted(value: object) -> str:
    """A string constant, for statements that take no expression."""
    return "'" + str(value).replace("'", "''") + "'"


def literal(value: Any) -> str:
    """A value as an expression."""
    if value is None:
        return "null"
    if type(value) is int:
        return str(value)
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    # Steps are indented line by line, which must not reach into a string.
    text = "' || chr(10) || '".join(str(value).replace("'", "''").split("\n"))
    return f"'{text}'".replace("\0", "' || chr(0) || '")


def identifier(*parts: str) -> str:
    """A name, or a dotted path of names."""
    return ".".join('"' + part.replace('"', '""') + '"' for part in parts)
