"""A matrix or a batch of pairs on a `dask.distributed` cluster, written as blocks of Parquet."""

import hashlib
import itertools
import operator
import time
import uuid
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from distributed import WorkerPlugin, as_completed, get_client, get_worker

from ._errors import Error, bad_input
from ._graph import Graph, Measure
from ._names import Degrees, Names
from ._options import FilePath
from ._parquet import Folder
from ._progress import Display, Progress

__all__ = ["Written", "costs", "matrix"]

# The scheduler holds so many blocks at a time, however large the job.
_BLOCKS_IN_FLIGHT = 10_000
_BLOCKS_COMPARED = 32
_LARGEST_SIDE = 15_000

_Wanted: TypeAlias = bool | Callable[[Progress], object] | None


class Written(NamedTuple):
    """How many blocks this run computed, and how many an earlier one had."""

    computed: int
    skipped: int


@dataclass(frozen=True)
class _Point:
    x: float
    y: float


class _Block(NamedTuple):
    """Where it begins in the sources, and for a matrix in the targets."""

    row: int
    column: int | None = None

    @property
    def name(self) -> str:
        return "-".join(f"{start:010}" for start in self if start is not None) + ".parquet"


@dataclass(repr=False)
class _Job(WorkerPlugin):  # type: ignore[misc]
    """All that the blocks share. The scheduler sends a plugin once to each worker, and to any that joins later."""

    index: bytes
    sources: list[Any]
    targets: list[Any]
    measure: Measure
    size: int
    folder: Folder
    snapping: tuple[float, str | None]

    def setup(self, worker: object) -> None:
        self.graph, self.index = Graph._from_index_bytes(self.index, Names(), *self.snapping), b""

    def columns(self, block: _Block) -> dict[str, Any]:
        def part(places: list[Any], start: int) -> tuple[list[Any], Any]:
            some = places[start : start + self.size]
            return some, np.arange(start, start + len(some), dtype=np.int64)

        sources, rows = part(self.sources, block.row)
        targets, columns = part(self.targets, block.row if block.column is None else block.column)
        # Dask already runs a task on each core.
        fill = self.graph.costs if block.column is None else self.graph.matrix
        cells = fill(sources, targets, self.measure, threads=1, progress=False).ravel()
        if block.column is None:
            return {"pair": rows, self.measure: cells}
        return {"source": rows.repeat(len(columns)), "target": np.tile(columns, len(rows)), self.measure: cells}


def _write_block(plugin: str, row: int, column: int | None) -> None:
    job, block = get_worker().plugins[plugin], _Block(row, column)
    job.folder.write_block(block.name, job.columns(block))


def _portable(graph: Graph, places: Iterable[Any]) -> list[Any]:
    """Ids and coordinates, which mean the same to any process and in any run. A bad place is refused here."""

    def portable(place: Any) -> Any:
        if graph._names.is_node(place):
            return graph._id(place)
        if isinstance(place, str):
            return str(place)
        if isinstance(place, Degrees):
            return place
        if isinstance(place, Iterable):
            return tuple(map(float, place))
        return _Point(float(place.x), float(place.y)) if hasattr(place, "x") else str(operator.index(place))

    given = graph._listed(places)
    graph.snapped_m(given)
    return list(map(portable, given))


def _digest(places: list[Any]) -> str:
    return hashlib.sha256(repr(places).encode()).hexdigest()


def _agrees(job: _Job, blocks: list[_Block]) -> bool:
    """Whether finished blocks, spread evenly over the job, are what this graph gives."""
    local, names = replace(job), job.folder.names()
    local.setup(None)
    done = [block for block in blocks if block.name in names]
    return all(
        np.allclose(job.folder.read_column(block.name, job.measure), local.columns(block)[job.measure], 1e-9, 0)
        for block in done[:: max(len(done) - 1, 0) // _BLOCKS_COMPARED + 1]
    )


def _compute(job: _Job, blocks: list[_Block], client: Any, progress: _Wanted) -> None:
    plugin, waiting, running = f"oneloop-{uuid.uuid4().hex}", iter(blocks), as_completed(loop=client.loop)
    display, began, futures = Display(progress), time.perf_counter(), set()

    def submit(count: int) -> None:
        for block in itertools.islice(waiting, count):
            future = client.submit(_write_block, plugin, *block, key=f"{plugin}-{block.name}")
            futures.add(future)
            running.add(future)

    client.register_plugin(job, name=plugin)
    try:
        submit(_BLOCKS_IN_FLIGHT)
        for done, future in enumerate(running, 1):
            future.result()
            # Dask would compute a result that is still wanted again if its worker died.
            futures.remove(future)
            future.release()
            submit(1)
            display.update("writing blocks", time.perf_counter() - began, done, len(blocks), None, 0)
    finally:
        display.close()
        client.cancel(list(futures))
        client.unregister_worker_plugin(plugin)


def _run(kind: str, graph: Graph, job: _Job, blocks: list[_Block], client: Any, progress: _Wanted) -> Written:
    digests = {"graph": graph._graph.checksum(), "sources": _digest(job.sources), "targets": _digest(job.targets)}
    job.folder.claim({"kind": kind, "measure": job.measure, "block": job.size, **digests}, lambda: _agrees(job, blocks))

    def missing() -> list[_Block]:
        names = job.folder.names()
        return [block for block in blocks if block.name not in names]

    if to_do := missing():
        _compute(job, to_do, client or get_client(), progress)
    if lost := missing():
        raise Error(f"{len(lost)} blocks are not in {job.folder.path}; every worker must see that same folder")
    job.folder.remove_unfinished()
    return Written(len(to_do), len(blocks) - len(to_do))


def _index(graph: Graph, measure: Measure) -> bytes:
    # An empty matrix refuses a measure that the graph lacks.
    graph.matrix([], [], measure)
    return graph.prepare(for_changes=True)._index_bytes()


def matrix(
    graph: Graph,
    sources: Iterable[Any],
    targets: Iterable[Any],
    folder: FilePath,
    measure: Measure = "cost",
    *,
    block: int = 2000,
    client: Any = None,
    storage_options: Mapping[str, Any] | None = None,
    progress: _Wanted = None,
) -> Written:
    """Writes `Graph.matrix` to `folder`, in files of `block` sources by `block` targets. A rerun does what is missing.

    A row has `source` and `target`, which are positions in those lists, and the measure. `folder` is a path or an
    fsspec URL that every worker can write to. By default `client` is the current one.
    """
    if not 1 <= operator.index(block) <= _LARGEST_SIDE:
        raise bad_input(f"`block` is from 1 to {_LARGEST_SIDE}, and not {block}")
    rows, columns = _portable(graph, sources), _portable(graph, targets)
    index, blocks = _index(graph, measure), Folder(folder, storage_options)
    job = _Job(index, rows, columns, measure, int(block), blocks, graph._snapping)
    corners = itertools.product(range(0, len(rows), block), range(0, len(columns), block))
    return _run("matrix", graph, job, [_Block(*corner) for corner in corners], client, progress)


def costs(
    graph: Graph,
    sources: Iterable[Any],
    targets: Iterable[Any],
    folder: FilePath,
    measure: Measure = "cost",
    *,
    block: int = 100_000,
    client: Any = None,
    storage_options: Mapping[str, Any] | None = None,
    progress: _Wanted = None,
) -> Written:
    """As `matrix`, for `Graph.costs`, in files of `block` pairs. A row has the `pair`'s position and the measure."""
    if operator.index(block) < 1:
        raise bad_input(f"`block` is at least 1, and not {block}")
    starts, goals = _portable(graph, sources), _portable(graph, targets)
    if len(starts) != len(goals):
        raise bad_input(f"{len(starts)} sources and {len(goals)} targets do not make pairs")
    index, blocks = _index(graph, measure), Folder(folder, storage_options)
    job = _Job(index, starts, goals, measure, int(block), blocks, graph._snapping)
    return _run("costs", graph, job, [_Block(row) for row in range(0, len(starts), block)], client, progress)
