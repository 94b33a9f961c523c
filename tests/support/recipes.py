"""Takes the recipes out of docs/embedding.md and runs them in other processes."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from helpers import ROOT

PAGE = (ROOT / "docs/embedding.md").read_text(encoding="utf-8")

# Interpreters with other versions of duckdb, separated as in PATH.
PYTHONS = [sys.executable, *filter(None, os.environ.get("DUCKSLOPE_OTHER_PYTHONS", "").split(os.pathsep))]

DUCKSLOPE = [sys.executable, "-m", "duckslope"]


def recipes(heading, language):
    (section,) = [text for text in re.split(r"\A# |\n## ", PAGE) if text.startswith(f"{heading}\n")]
    return re.findall(rf"(?s)```{language}\n(.*?)```", section)


def recipe(heading, language):
    (code,) = recipes(heading, language)
    return code


def output(*command, **options):
    done = subprocess.run([str(part) for part in command], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(heading, python=sys.executable):
    """Runs a section's pip command for a new environment, and returns that one's folder of programs."""
    output(python, "-m", "venv", "--without-pip", "environment")
    programs = Path("environment/bin").absolute()
    pip, *arguments = shlex.split(recipes(heading, "sh")[0])
    output(sys.executable, "-m", pip, "--python", programs / "python", *arguments, "--no-compile")
    return programs


def build_shop():
    """Runs the page's first command in the current folder."""
    _, *arguments = shlex.split(recipe("Embedding a model", "sh"))
    output(*DUCKSLOPE, *(ROOT / word if word.startswith("data/") else word for word in arguments))
    return Path("shop.duckdb")


def rebuild_command(model="shop.duckdb"):
    """A command that replaces the model with one of three ratings."""
    Path("few.csv").write_text("user_id,item_id,rating\n1,1,5\n1,2,3\n2,1,4\n")
    return [*DUCKSLOPE, "build", "few.csv", "-o", str(model)]


CLIENT = """
import json, sys, duckdb
path, queries = json.load(sys.stdin)
connection = duckdb.connect(path, read_only=path != ":memory:", config={"autoload_known_extensions": False})
connection.execute("set enable_progress_bar = false")
print(json.dumps([connection.execute(query).fetchall() for query in queries], default=str))
"""


def ask(python, path, queries):
    return json.loads(output(python, "-c", CLIENT, input=json.dumps([str(path), queries])))
