"""Reruns the papers' experiments. Every figure is over five folds."""

import click
import duckdb
import pyarrow as pa
from harness import data_folder, print_table

import duckslope

THRESHOLDS = [0, 0.5, 0.8, 1]
JIANG_METHODS = ["baseline", "slope_one", "fused_slope_one"]
JIANG_SETTINGS = {"trust": "scale", "unvoted": "drop"}


def by_method(board: pa.Table, **where: object) -> dict[str, dict]:
    return {row["method"]: row for row in board.to_pylist() if where.items() <= row.items()}


def jiang_row(label: object, rows: dict[str, dict]) -> dict[str, object]:
    columns: dict[str, object] = {"ratio": label, "test rows": rows["baseline"]["n_test"]}
    for method, name in zip(JIANG_METHODS, ["baseline", "slope", "fused"], strict=True):
        columns |= {f"{name} MAE": rows[method]["mae"], f"{name} RMSE": rows[method]["rmse"]}
        if method != "baseline":
            columns[f"{name} coverage"] = f"{rows[method]['coverage']:.0%}"
    return columns


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
def jiang() -> None:
    """The four experiments of Jiang et al., section 6.3, on amazon-music."""
    path = data_folder() / "amazon-music/ratings.parquet"
    everything = duckdb.read_parquet(str(path))
    filtered = {
        r: everything.filter(f"total_votes > 0 and helpful_votes / total_votes >= {r}").to_arrow_table()
        for r in THRESHOLDS
    }

    def evaluate(ratings: object, **options: object) -> pa.Table:
        return duckslope.evaluate(ratings, JIANG_METHODS, folds=5, **options)

    untrusted = jiang_row("none", by_method(evaluate(path, trust="off")))
    print("Experiments 1 to 3, the paper's protocol: test rows are filtered too\n")
    print_table(
        [untrusted, *(jiang_row(r, by_method(evaluate(filtered[r], **JIANG_SETTINGS))) for r in THRESHOLDS)]
    )
    print("Experiments 1 to 3, fixed test rows\n")
    board = evaluate(path, min_trust=THRESHOLDS, **JIANG_SETTINGS)
    print_table([untrusted, *(jiang_row(r, by_method(board, min_trust=r)) for r in THRESHOLDS)])

    print("Experiment 4: MAE of fused_slope_one, and its coverage, by share of the training ratings\n")
    shares = [0.25, 0.5, 0.75, 1]
    cases = {
        "no trust": evaluate(path, trust="off", train_share=shares),
        "ratio 0.8, the paper's protocol": evaluate(filtered[0.8], train_share=shares, **JIANG_SETTINGS),
        "ratio 0.8, fixed test rows": evaluate(path, min_trust=0.8, train_share=shares, **JIANG_SETTINGS),
    }
    sizes = [
        {"data": case}
        | {
            f"{s:.0%}": "{mae:.3f} ({coverage:.0%})".format(
                **by_method(board, train_share=s)["fused_slope_one"]
            )
            for s in shares
        }
        for case, board in cases.items()
    ]
    print_table(sizes)


@main.command()
def kumar() -> None:
    """The comparison of Kumar and Yadav on ml-100k."""
    counts = [5, 10, 20, 40, 80]
    methods = ["baseline", "user_knn", "trust_knn"]
    board = duckslope.evaluate(data_folder() / "ml-100k/u.data", methods, folds=5, neighbors=counts)
    rows = []
    for count in counts:
        found = by_method(board, neighbors=count)
        rows.append({"neighbours": count} | {f"{method} MAE": found[method]["mae"] for method in methods})
        rows[-1] |= {f"{method} coverage": f"{found[method]['coverage']:.2%}" for method in methods[1:]}
    print_table(rows, ".4f")


@main.command()
def trust() -> None:
    """What trust modes, hops and a stated network do to the error."""
    amazon, filmtrust = data_folder() / "amazon-music/ratings.parquet", data_folder() / "filmtrust"
    methods = ["baseline", "slope_one", "fused_weighted"]
    board = duckslope.evaluate(amazon, methods, folds=5, trust=["weight", "off", "scale"])
    print_table(
        board.select(["method", "trust", "mae", "rmse", "coverage"]).sort_by("method").to_pylist(), ".4f"
    )
    rows = []
    for data, ratings, network in [
        ("amazon-music", amazon, None),
        ("filmtrust", filmtrust / "ratings.txt", None),
        ("filmtrust with its network", filmtrust / "ratings.txt", filmtrust / "trust.txt"),
    ]:
        board = duckslope.evaluate(ratings, ["trust_knn"], folds=5, hops=[1, 2, 3], network=network)
        rows += [
            {"data": data, **row}
            for row in board.select(["hops", "coverage", "mae", "rmse"]).sort_by("hops").to_pylist()
        ]
    print_table(rows, ".4f")


if __name__ == "__main__":
    main()
