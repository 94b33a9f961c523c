"""The inputs that a model file holds, in any format, beside its ratings and events."""

from duckslope.graph.dataset import Catalog, Network
from duckslope.graph.rendering import select
from duckslope.graph.templates import methods, relation
from duckslope.store.modelfile import ModelFile


def catalog_columns(file: ModelFile) -> tuple[str, ...]:
    """The columns of `items` that came from --items, and that the user has not dropped."""
    present = file.engine.columns(file.table("items"))
    made = file.made.get(file.place("items"), [])
    return tuple(name for name in made if name in present and name not in file.own_item_columns)


def stored_catalog(file: ModelFile) -> Catalog | None:
    """With any edits that were made to `items`."""
    if not file.has("catalog") or not (columns := catalog_columns(file)):
        return None
    names = {name: f"item_{name}" if name.lower() in relation("items").columns else name for name in columns}
    kept = select(
        "kept_attributes",
        items=file.table("items"),
        catalog=file.table("catalog"),
        names=names,
        rated=file.version == 1 and file.table("items"),
    )
    title = names.get(file.info.get("title_column", ""))
    return Catalog(file.engine.store(kept, "read the catalogue"), tuple(names.values()), title)


def stored_network(file: ModelFile) -> Network | None:
    if not file.has("stated_trust"):
        return None
    return Network(file.table("stated_trust"), file.info.get("network") or "table")


def stored_verdicts(file: ModelFile) -> str | None:
    return file.table("stated_verdicts") if file.has("stated_verdicts") else None


def stored_fit(file: ModelFile) -> dict[str, str]:
    """The tables that the model's method has learnt."""
    learns = methods()[file.settings.method].learns
    return {name: file.table(name) for name in learns if file.info.get(name) == "fitted"}


def is_derived_from(file: ModelFile, kind: str, rows: str) -> bool:
    """Whether these rows are the ratings or the events (`kind`) that the rest was derived from."""
    if not relation(kind).columns.keys() <= file.engine.columns(rows).keys():
        return False
    found = file.engine.value(select("checksum", rows=rows, kind=kind), f"compare the {kind}")
    return bool(found == file.info.get(f"{kind}_checksum"))


def is_edited(file: ModelFile, kind: str = "ratings") -> bool:
    return not is_derived_from(file, kind, file.table(kind))


def added_events(file: ModelFile) -> str:
    """A table of the events that came by an update. If SQL has changed the events, any of them may be new."""
    return file.table("events" if is_edited(file, "events") else "added_events")


def added_ratings(file: ModelFile) -> str:
    """A table of the ratings that came by an update or by SQL, with their ids as text."""
    derived = ("trusted_ratings", "untrusted_ratings", "item_keys")
    # Format 1 did not record what updates brought, but it lists their files.
    can_tell = all(map(file.has, derived)) and (file.version > 1 or len(file.sources()) == 1)
    added = select(
        "added_so_far",
        ratings=file.table("ratings"),
        recorded=file.has("added_ratings") and file.table("added_ratings"),
        is_edited=is_edited(file),
        derived=can_tell and [file.table(name) for name in derived],
        has_untrusted_values=file.version > 1,
    )
    return file.engine.store(added, "compare the ratings")
