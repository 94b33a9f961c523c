"""Imports go one way."""

import ast
from graphlib import TopologicalSorter

from helpers import ROOT

# Each may import from the rows below it, and from its own folder.
LAYERS = [
    {"__main__"},
    {"cli"},
    {"__init__"},
    {"model"},
    {"jobs"},
    {"inputs", "store"},
    {"graph"},
    {"engines"},
    {"settings"},
    {"errors", "progress", "quoting", "spreadsheets", "sql_folder", "version"},
]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "duckslope").rglob("*.py")
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in MODULES)
        elif isinstance(node, ast.ImportFrom) and node.module in MODULES:
            inner = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in inner)


def part(module):
    return [*module.split("."), "__init__"][1]


def test_imports_go_down_and_never_round():
    depth = {name: number for number, layer in enumerate(LAYERS) for name in layer}
    graph = {module: set(imports(path)) for module, path in MODULES.items()}
    upward = [
        (module, imported)
        for module, needs in graph.items()
        for imported in needs
        if part(imported) != part(module) and depth[part(imported)] <= depth[part(module)]
    ]
    assert upward == []
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)
