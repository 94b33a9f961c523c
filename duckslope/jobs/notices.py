"""Wording that several jobs share."""


def first_of(first: object, count: int) -> str:
    """The first of several ids, and how many more there are."""
    return repr(first) + f" and {count - 1:,} more" * (count > 1)
