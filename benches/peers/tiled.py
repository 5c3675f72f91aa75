"""Joins copies of a DIMACS graph into a large one: tiled.py GRAPH.gr.gz POINTS.co.gz ACROSS UP OUTPUT_STEM.

Thirty roads cross each border, between the outermost nodes of thirty strips. It needs `pip install numpy`.
"""

import gzip
import sys

import numpy as np
from numpy.typing import NDArray

CROSSINGS = 30


def numbers(path: str, letter: str) -> NDArray[np.int64]:
    with gzip.open(path, "rt") as file:
        return np.loadtxt((line[2:] for line in file if line.startswith(letter)), dtype=np.int64)


def lines(letter: str, rows: NDArray[np.int64]) -> str:
    return (f"{letter} %d %d %d\n" * len(rows)) % tuple(rows.ravel().tolist())


def main(graph: str, coordinates: str, across: int, up: int, stem: str) -> None:
    arcs, points = numbers(graph, "a"), numbers(coordinates, "v")
    nodes, (width, height), bridges = len(points), np.ptp(points[:, 1:], axis=0) + 1000, []
    for axis, step, count in ((1, 1, across), (2, across, up)):
        for strip in np.array_split(points[np.argsort(points[:, 3 - axis])], CROSSINGS):
            low, high = strip[strip[:, axis].argmin(), 0], strip[strip[:, axis].argmax(), 0]
            for copy in (copy for copy in range(across * up) if copy // step % count + 1 < count):
                here, there = copy * nodes + high, (copy + step) * nodes + low
                bridges += [(here, there, 1000), (there, here, 1000)]
    with open(f"{stem}.gr", "w") as roads, open(f"{stem}.co", "w") as places:
        roads.write(f"p sp {across * up * nodes} {across * up * len(arcs) + len(bridges)}\n" + lines("a", np.array(bridges)))
        for copy in range(across * up):
            roads.write(lines("a", arcs + [copy * nodes, copy * nodes, 0]))
            places.write(lines("v", points + [copy * nodes, copy % across * width, copy // across * height]))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]), sys.argv[5])
