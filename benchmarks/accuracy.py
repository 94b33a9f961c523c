"""Each method's RMSE and each ranker's nDCG@10 with default settings, on the four fixed splits."""

from collections import defaultdict

from harness import SPLITS, print_table, split_files

import duckslope

if __name__ == "__main__":
    by_method: dict[str, dict[str, float]] = defaultdict(dict)
    by_ranker: dict[str, dict[str, float]] = defaultdict(dict)
    for name in SPLITS:
        train, test = split_files(name)
        for row in duckslope.evaluate(train, test=test).to_pylist():
            by_method[row["method"]][name] = row["rmse"]
        for row in duckslope.evaluate(train, test=test, top=10).to_pylist():
            by_ranker[row["ranker"]][name] = row["ndcg"]
        for cap in (100, 10**9):
            board = duckslope.evaluate(train, "baseline", test=test, top=10, max_history=cap).to_pylist()
            (row,) = (row for row in board if row["ranker"] == "default")
            by_ranker[f"default, --max-history {cap}"][name] = row["ndcg"]
    print_table([{"method": method, **errors} for method, errors in sorted(by_method.items())])
    print_table([{"ranker": ranker, **gains} for ranker, gains in sorted(by_ranker.items())])
