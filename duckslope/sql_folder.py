"""Where the templates are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries sql/ inside the package; a checkout has it beside the package.
SQL_FOLDER = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"
METHOD_NAMES = sorted(path.stem for path in SQL_FOLDER.glob("methods/*.sql"))
