import json
import os
import random
import signal
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import shapely
from distributed import Client, WorkerPlugin

import oneloop
import oneloop.dask


@pytest.fixture(scope="module")
def client():
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        yield client


def streets():
    network, rng = nx.grid_2d_graph(8, 8).to_directed(), random.Random(1)
    nx.set_edge_attributes(network, {edge: rng.randrange(1, 99) for edge in network.edges}, "weight")
    network.add_node("island")
    return oneloop.Graph.from_networkx(network)


def read_matrix(folder, measure="cost"):
    # A pivot refuses a cell that is written twice.
    return pd.read_parquet(folder).pivot(index="source", columns="target", values=measure).to_numpy()


def blocks(folder):
    return {path.name: path.stat().st_mtime_ns for path in Path(folder).glob("*.parquet")}


def test_a_rerun_computes_only_the_missing_blocks(client):
    graph = streets()
    sources, targets = graph.nodes[15:], graph.nodes[::-1]
    assert oneloop.dask.matrix(graph, sources, targets, "out", block=20) == (12, 0)
    assert np.array_equal(read_matrix("out"), streets().matrix(sources, targets))
    Path("out", min(blocks("out"))).unlink()
    kept = blocks("out")
    assert oneloop.dask.matrix(streets(), sources, targets, "out", block=20) == (1, 11)
    assert kept.items() < blocks("out").items()
    assert np.array_equal(read_matrix("out"), streets().matrix(sources, targets))


def test_a_worker_that_is_killed_as_it_writes_loses_nothing(client, tmp_path):
    class Watched(WorkerPlugin):
        """Notes each time that a worker opens the index, and kills one worker part of the way through a block."""

        def setup(self, worker):
            import pyarrow.parquet

            self.originals = write, open_index = pyarrow.parquet.write_table, oneloop.Graph._from_index_bytes

            def dying(table, file, **options):
                if (table["source"][0].as_py(), table["target"][0].as_py()) == (30, 30) and not killed.exists():
                    killed.write_text(str(os.getpid()))
                    file.write(b"PAR1 and no more")
                    file.flush()
                    os.kill(os.getpid(), signal.SIGKILL)
                write(table, file, **options)

            def noting(*arguments):
                with opened.open("a") as log:
                    print(os.getpid(), file=log)
                return open_index(*arguments)

            pyarrow.parquet.write_table, oneloop.Graph._from_index_bytes = dying, noting

        def teardown(self, worker):
            import pyarrow.parquet

            pyarrow.parquet.write_table, oneloop.Graph._from_index_bytes = self.originals

    graph, killed, opened = streets(), tmp_path / "killed", tmp_path / "opened"
    client.register_plugin(Watched(), name="watched")
    try:
        assert oneloop.dask.matrix(graph, graph.nodes, graph.nodes, "out", block=10) == (49, 0)
    finally:
        client.wait_for_workers(2, timeout=120)
        client.unregister_worker_plugin("watched")
    assert np.array_equal(read_matrix("out"), streets().matrix(graph.nodes))
    assert {path.name for path in Path("out").iterdir()} == {"_job.json", *blocks("out")}
    processes = opened.read_text().split()
    assert killed.read_text() in processes and len(processes) == len(set(processes))


def test_a_worker_that_joins_later_gets_the_index(client):
    graph, sizes = streets(), []

    def add_a_worker(progress):
        if not sizes:
            client.cluster.scale(3)
            client.wait_for_workers(3, timeout=120)
            held = client.run(
                lambda dask_worker: max(len(getattr(it, "graph", ())) for it in dask_worker.plugins.values())
            )
            sizes.extend(held.values())

    assert oneloop.dask.matrix(graph, graph.nodes, graph.nodes, "out", block=10, progress=add_a_worker) == (49, 0)
    assert sizes == [len(graph)] * 3
    assert np.array_equal(read_matrix("out"), streets().matrix(graph.nodes))


def test_a_batch_of_any_places_has_the_answers_of_one_process(client, data):
    town = oneloop.Graph.read(data / "town.osm")
    places = ["Station", 9, (47.0001, 8.0015), shapely.Point(8.003, 47.001), np.int64(4)]
    assert oneloop.dask.costs(town, places, places[::-1], "out", "distance", block=2) == (3, 0)
    rows = pd.read_parquet("out")
    assert rows["pair"].tolist() == [0, 1, 2, 3, 4]
    assert np.array_equal(rows["distance"], town.costs(places, places[::-1], "distance"))


def test_a_job_of_version_one_goes_on_with_the_graph_that_its_blocks_fit(client):
    graph, places = oneloop.Graph.from_scipy([[0, 2], [3, 0]]), [0, 1]
    digest = "a3432e7d6d32ff779b3b96fb6d16df0f87ae709a14bb54fccdc666000199964c"
    job = {"kind": "matrix", "measure": "cost", "block": 1, "graph": "0" * 64, "sources": digest, "targets": digest}
    Path("out").mkdir()
    Path("out/_job.json").write_text(json.dumps({"version": 1, **job}))
    pd.DataFrame({"source": [0], "target": [1], "cost": [2.0]}).to_parquet("out/0000000000-0000000001.parquet")
    with pytest.raises(oneloop.InputError, match="graph"):
        oneloop.dask.matrix(oneloop.Graph.from_scipy([[0, 5], [3, 0]]), places, places, "out", block=1)
    assert oneloop.dask.matrix(graph, places, places, "out", block=1) == (3, 1)
    assert read_matrix("out").tolist() == [[0, 2], [3, 0]]
    assert json.loads(Path("out/_job.json").read_text())["version"] == 2


def test_a_folder_of_another_job_is_refused_and_left_alone(client):
    graph, places = streets(), [(0, 0), (1, 1)]
    oneloop.dask.matrix(graph, places, places, "out")
    before, changed = blocks("out"), graph.with_changes(closed=[((0, 0), (0, 1))])
    for cause, call in [
        ("graph", lambda: oneloop.dask.matrix(changed, places, places, "out")),
        ("sources", lambda: oneloop.dask.matrix(graph, places[::-1], places, "out")),
        ("block", lambda: oneloop.dask.matrix(graph, places, places, "out", block=1)),
        ("kind", lambda: oneloop.dask.costs(graph, places, places, "out")),
        ("other files", lambda: oneloop.dask.costs(graph, places, places, ".")),
        ("no node", lambda: oneloop.dask.matrix(graph, [99], places, "new")),
        ("no lengths", lambda: oneloop.dask.matrix(graph, places, places, "new", "distance")),
    ]:
        with pytest.raises(oneloop.InputError, match=cause):
            call()
    assert blocks("out") == before and not Path("new").exists()
