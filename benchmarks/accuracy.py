"""Each method's RMSE with default settings, on the four fixed splits."""

from collections import defaultdict

from harness import SPLITS, print_table, split_files

import duckslope

if __name__ == "__main__":
    by_method: dict[str, dict[str, float]] = defaultdict(dict)
    for name in SPLITS:
        train, test = split_files(name)
        for row in duckslope.evaluate(train, test=test).to_pylist():
            by_method[row["method"]][name] = row["rmse"]
    print_table([{"method": method, **errors} for method, errors in sorted(by_method.items())])
