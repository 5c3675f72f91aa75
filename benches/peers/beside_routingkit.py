"""Does the work of `benches/changes.rs` with RoutingKit and SciPy, and prints the times and the answers.

It reads that work as JSON from the file that it is given, and needs `pip install routingkit-cch scipy`.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import routingkit_cch as kit
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def main(path: str) -> None:
    work = json.loads(Path(path).read_text())
    tails, heads, costs, pairs, nodes = work["tails"], work["heads"], work["costs"], work["pairs"], len(work["x"])

    began = time.perf_counter()
    hierarchy = kit.CCH(kit.compute_order_inertial(nodes, tails, heads, work["y"], work["x"]), tails, heads, False)
    ordering = time.perf_counter() - began

    # The binding copies the list before it customises, so the time of such a copy is taken off.
    metric, copying = kit.CCHMetric(hierarchy, costs), statistics.median(seconds(lambda: list(costs)) for _ in range(5))
    customising = statistics.median(seconds(lambda: metric.reset(costs)) for _ in range(5)) - copying
    updater = kit.CCHMetricPartialUpdater(hierarchy)
    updates = [seconds(lambda: updater.apply(metric, dict(batch))) for batch in work["batches"]]  # noqa: B023

    query, answers = kit.CCHQuery(metric), []
    querying = seconds(lambda: answers.extend(query.run(a, b).distance for a, b in pairs)) / len(pairs)

    matrix, totals = csr_array((list(map(float, costs)), (tails, heads)), shape=(nodes, nodes)), []
    floods = [seconds(lambda: totals.append(dijkstra(matrix, indices=source).sum())) for source, _ in pairs[:10]]  # noqa: B023
    times = [ordering, customising, statistics.median(updates), querying, statistics.median(floods)]
    print(json.dumps({"seconds": times, "costs": answers, "totals": totals}))


if __name__ == "__main__":
    main(sys.argv[1])
