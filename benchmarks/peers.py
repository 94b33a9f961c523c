"""Times duckslope against its peers: whole processes, in turns, on the same files."""

import json
import os
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
from harness import Run, data_folder, print_table, run_python, split_files

# A program that takes more seconds than this runs only once.
PATIENCE = 100
USER_KNN = ["LensKit UserKNN", "Cornac UserKNN"]
# Each job's data set, and the programs to compare it with. A name with a capital is a peer.
# MyFM's number is its rounds.
JOBS = {
    "weighted_slope_one": ("ml-1m", ["Surprise SlopeOne", "BLAS SlopeOne"]),
    "fused_weighted": ("ml-1m", [*USER_KNN, "Surprise KNNWithMeans"]),
    "user_knn": ("ml-1m", USER_KNN),
    "trust_knn": ("ml-1m", USER_KNN),
    "item_knn": ("ml-1m", ["LensKit ItemKNN"]),
    "build": ("ml-1m", ["LensKit Top10"]),
    "five_folds": ("ml-1m", ["one_fold"]),
    "factors": ("ml-1m", ["MyFM 30", "LensKit BiasedMF"]),
    "blend": ("ml-1m", ["MyFM 100", "Surprise SVDpp"]),
    "fused_slope_one": ("ml-100k", ["Surprise SVDpp"]),
}
PEERS = sorted({name for _, others in JOBS.values() for name in others if name[0].isupper()})


def run(program: str, data: str) -> Run:
    train, test = split_files(data)
    if program[0].isupper():
        return run_python(Path(__file__).with_name("run_peer.py"), program, train, test)
    if program == "build":
        with TemporaryDirectory() as folder:
            return run_python("-m", "duckslope", "build", train, "-o", Path(folder, "model.duckdb"))
    arguments = [train, "--test", test, "--method", program]
    if "_fold" in program:
        arguments = [data_folder() / data / "ratings.parquet", "--method", "weighted_slope_one"]
        arguments += ["--folds", 5] if program == "five_folds" else []
    return run_python("-m", "duckslope", "evaluate", *arguments, "--format", "json")


def summary(program: str, runs: list[Run], ours: list[Run]) -> dict[str, object]:
    seconds = median(run.seconds for run in runs)
    rmse = json.loads(runs[0].output)[0]["rmse"] if runs[0].output else None
    return {
        "program": program,
        "seconds": round(seconds, 1),
        "ratio": round(seconds / median(run.seconds for run in ours), 2),
        "peak MB": round(max(run.megabytes for run in runs)),
        "RMSE": rmse and round(rmse, 4),
    }


@click.command(help=__doc__)
@click.argument("jobs", nargs=-1, type=click.Choice(list(JOBS)))
@click.option(
    "--peer",
    "peers",
    multiple=True,
    type=click.Choice(PEERS),
    help="Compare with this peer only. May be repeated.",
)
@click.option("--runs", "n_runs", default=3, show_default=True)
def main(jobs: tuple[str, ...], peers: tuple[str, ...], n_runs: int) -> None:
    # With two workers LensKit's item kNN fails to predict, and its other jobs take as long.
    os.environ.setdefault("LK_NUM_PROCS", "1")
    chosen = {
        job: (data, wanted)
        for job, (data, others) in JOBS.items()
        if job in (jobs or JOBS) and (wanted := [name for name in others if name in (peers or others)])
    }
    if not chosen:
        raise click.UsageError("None of these jobs is compared with these peers.")
    programs = {(program, data): None for job, (data, others) in chosen.items() for program in [job, *others]}
    runs = defaultdict(list)
    for _ in range(n_runs):
        for key in programs:
            if not runs[key] or runs[key][0].seconds < PATIENCE:
                runs[key].append(run(*key))
    for job, (data, others) in chosen.items():
        print(f"{job} on {data}\n")
        print_table([summary(name, runs[name, data], runs[job, data]) for name in [job, *others]], "g")


if __name__ == "__main__":
    main()
