from duckslope.cli import run

run()
