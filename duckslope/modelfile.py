"""Recognises model files."""

from pathlib import Path

from duckslope.engine import Engine
from duckslope.errors import DuckslopeError
from duckslope.version import FORMAT_VERSION


class NotAModelError(DuckslopeError):
    """The file is something other than a model that this version can read."""


def require_file(path: Path) -> None:
    if not path.exists():
        raise DuckslopeError(
            f"There is no model at {path}. Create one with: duckslope build RATINGS -o {path}"
        )


def attach_model(engine: Engine, path: Path, alias: str = "model") -> dict[str, str]:
    """Attaches a model read-only and returns its model_info."""
    require_file(path)
    not_a_model = NotAModelError(f"{path} is not a duckslope model. Models are made by `duckslope build`.")
    try:
        engine.attach(path, alias)
    except DuckslopeError as error:
        if any(sign in str(error) for sign in ("Conflicting lock", "handle conflict", "another process")):
            raise DuckslopeError(
                f"{path} is open for writing elsewhere. Close that connection, or make it read-only."
            ) from error
        if "not a valid DuckDB" in str(error) or path.is_dir():
            raise not_a_model from error
        raise NotAModelError(f"{error}. If the file is a damaged model, build it again.") from error
    try:
        info = {
            row["key"]: row["value"] for row in engine.rows("select key, value from model_info", "read it")
        }
        written_by, version = info["duckslope_version"], int(info["format_version"])
    except (DuckslopeError, KeyError, TypeError, ValueError) as error:
        raise not_a_model from error
    if version > FORMAT_VERSION:
        raise NotAModelError(
            f"{path} has format {version}, written by duckslope {written_by}; "
            f"this version reads up to format {FORMAT_VERSION}. Upgrade duckslope."
        )
    return info
