from duckslope.cli import main

main(prog_name="duckslope")
