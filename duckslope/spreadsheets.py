"""Text that a spreadsheet would run as a formula, and so gets a leading apostrophe in CSV."""

FORMULA = r"^(\s*[=+\-@]|[\t\r])"
NEGATIVE_NUMBER = r"-[0-9.]+"
