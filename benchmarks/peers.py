"""Times duckslope against its peers: whole processes, in turns, on the same files."""

import json
import os
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
from harness import Run, print_table, run_python, split_files

# Our method, or a default build; the data set; and the peer that does the same job.
JOBS = {
    "weighted_slope_one": ("ml-1m", "Surprise SlopeOne"),
    "fused_weighted": ("ml-1m", "Surprise KNNWithMeans"),
    "fused_slope_one": ("ml-100k", "Surprise SVDpp"),
    "blend": ("ml-1m", "Surprise SVDpp"),
    "build": ("ml-1m", "LensKit ItemKNN"),
}


def run_ours(job: str, train: Path, test: Path) -> Run:
    if job != "build":
        return run_python(
            "-m", "duckslope", "evaluate", train, "--test", test, "--method", job, "--format", "json"
        )
    with TemporaryDirectory() as folder:
        return run_python("-m", "duckslope", "build", train, "-o", Path(folder, "model.duckdb"))


def summary(job: str, program: str, runs: list[Run], ours: list[Run]) -> dict[str, object]:
    seconds = median(run.seconds for run in runs)
    return {
        "job": f"{job}, {JOBS[job][0]}",
        "program": program,
        "seconds": round(seconds, 1),
        "ratio": round(seconds / median(run.seconds for run in ours), 1),
        "peak MB": round(max(run.megabytes for run in runs)),
        "RMSE": None if job == "build" else round(json.loads(runs[0].output)[0]["rmse"], 4),
    }


@click.command(help=__doc__)
@click.argument("jobs", nargs=-1, type=click.Choice(list(JOBS)))
@click.option("--runs", default=3, show_default=True)
def main(jobs: tuple[str, ...], runs: int) -> None:
    # One worker, whose threads use every core, is the faster setting for this job.
    os.environ.setdefault("LK_NUM_PROCS", "1")
    for job in jobs or JOBS:
        data, peer = JOBS[job]
        train, test = split_files(data)
        ours, theirs = [], []
        for _ in range(runs):
            ours.append(run_ours(job, train, test))
            theirs.append(run_python(Path(__file__).with_name("run_peer.py"), peer, train, test))
        print_table([summary(job, "duckslope", ours, ours), summary(job, peer, theirs, ours)], "g")


if __name__ == "__main__":
    main()
