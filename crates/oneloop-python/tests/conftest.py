import random
from pathlib import Path

import networkx as nx
import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def away(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ONELOOP_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def data():
    return ROOT / "examples" / "data"


@pytest.fixture(params=range(12))
def network(request):
    """A seeded graph of each class, with loops, ties, free edges, parts that are cut off, and nodes of mixed types."""
    seed = request.param
    rng, graph = random.Random(seed), [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph][seed % 4]()
    nodes = [*range(12), "0", "1", "a,b", "", (0, 1), (47.0, 8.0), frozenset([1]), 2.5]
    graph.add_nodes_from(rng.sample(nodes, len(nodes)))
    for _ in range(rng.randrange(15, 60)):
        graph.add_edge(*rng.choices(nodes, k=2), km=rng.randrange(6) if seed < 8 else rng.randrange(40) / 8)
    return graph
