"""Road graphs."""

from __future__ import annotations

import json
import math
import tempfile
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias, Unpack, cast

from . import _native
from ._errors import bad_input, bad_place, warn_of
from ._names import Names, check_node_type, listed
from ._options import FilePath, SearchOptions, WorkOptions
from ._routes import Isochrones, Neighbour, Reach, Route

if TYPE_CHECKING:
    from ._convert import Edges, Floats

Measure: TypeAlias = Literal["cost", "duration", "distance"]
Road: TypeAlias = tuple[Hashable, Hashable]


def _array(cells: bytearray) -> Floats:
    # NumPy is imported only where it is needed, so that the command starts fast.
    import numpy as np

    return np.frombuffer(cells, dtype=np.float64)


def _settings(**keywords: object) -> list[tuple[str, str | None]]:
    """Keywords as a reader takes them: a switch has no value, and a list gives its setting several times."""
    each = ((name, one) for name, value in keywords.items() for one in (value if isinstance(value, list) else [value]))
    return [(name, None if one is True else str(one)) for name, one in each if one is not None and one is not False]


def _some(names: Hashable | Sequence[Hashable]) -> list[Hashable]:
    return [] if names is None else list(names) if isinstance(names, list | tuple | set) else [names]


class Graph:
    """A graph that answers routes. Make one with `read` or a `from_` method. Threads may share it.

    A place is a node, a node's name, a `(lat, lon)` pair, or a Shapely point. On a projected map a pair is `(x, y)`.
    A point is moved up to 1,000 metres to reach a road, or as many as `snap_within` said when the graph was made.
    """

    def __init__(self, graph: _native.Graph, names: Names, snap_within: float | None = None) -> None:
        if not isinstance(graph, _native.Graph):
            raise TypeError("make a graph with Graph.read or one of the Graph.from_ methods")
        if snap_within is not None:
            if not snap_within >= 0:
                raise bad_input(f"`snap_within` takes at least 0 metres, and not {snap_within}")
            graph.snap_within = snap_within
        self._graph, self._names = graph, names
        warn_of(graph.warnings, depth=4)

    @classmethod
    def read(
        cls,
        path: FilePath,
        *,
        weight: str | None = None,
        profile: FilePath | None = None,
        vehicle: str | None = None,
        nodes: FilePath | None = None,
        directed: bool | None = None,
        undirected: bool = False,
        from_column: str | None = None,
        to_column: str | None = None,
        ignore_column: str | list[str] | None = None,
        exact_ids: bool = False,
        no_header: bool = False,
        no_edge: float | None = None,
        crs: str | None = None,
        format: str | None = None,
        encoding: str | None = None,
        join_within: float | None = None,
        snap_within: float | None = None,
        node_type: Callable[[str], Hashable] | None = None,
        progress: bool | None = None,
    ) -> Self:
        """Reads OpenStreetMap data, a graph file, a layer of lines or an index. The keywords are the command's flags.

        `weight` names the cost; on OpenStreetMap it is `time` or `distance`. `profile` is `car`, `truck`, `bike`,
        `foot` or a TOML file. `nodes` is a file of coordinates and names. Ids come back as the file spells them, or
        as `node_type`, such as `int`, makes them. A file that could mean two things raises `InputError`.
        """
        if directed and undirected:
            raise bad_input("`directed` and `undirected` do not go together")
        settings = _settings(
            weight=weight,
            directed=bool(directed),
            undirected=bool(undirected or (directed is not None and not directed)),
            from_column=from_column,
            to_column=to_column,
            ignore_column=_some(ignore_column),
            exact_ids=bool(exact_ids),
            no_header=bool(no_header),
            no_edge=no_edge,
            crs=crs,
            format=format,
            encoding=encoding,
            join_within=join_within,
        )
        reading = {"profile": profile, "vehicle": vehicle, "nodes": nodes, "settings": settings}
        graph = _native.Graph.read(path, reading, {"progress": progress})
        if node_type is not None:
            check_node_type(node_type, graph.ids())
        return cls(graph, Names(node_type=node_type), snap_within)

    @classmethod
    def _from_edges(cls, edges: Edges, snap_within: float | None = None) -> Self:
        return cls(_native.Graph.from_edges(edges, {}), Names(edges.nodes), snap_within)

    @classmethod
    def from_networkx(
        cls,
        graph: Any,
        weight: Hashable = None,
        *,
        ignore_column: Hashable | list[Hashable] = None,
        exact_ids: bool = False,
        snap_within: float | None = None,
    ) -> Self:
        """Copies a NetworkX or OSMnx graph. Every edge needs the attribute `weight`; `"hops"` counts one for each.

        By default it is the first there is of `weight`, `cost`, `length`, `distance`, `travel_time` and `time`, or
        hops if edges have no numbers. An attribute such as `closed` is obeyed, as a file's column is. Nodes may have
        `lat` and `lon`. From OSMnx come coordinates, bends, names, lengths and times.
        """
        from ._convert import check_ids, of_networkx

        edges = of_networkx(graph, weight, _some(ignore_column))
        return cls._from_edges(edges if exact_ids else check_ids(edges), snap_within)

    @classmethod
    def from_scipy(cls, matrix: Any, *, directed: bool = True) -> Self:
        """Copies a square matrix, in which a row is where an edge starts. The nodes are 0, 1, 2 and so on.

        Infinity, NaN and -1 are no edge. Neither is a masked entry, nor one that a sparse matrix does not store. 0 is
        a cost where the gaps are marked, other than by NaN, and else no edge. A data frame's nodes are its labels.
        """
        from ._convert import of_scipy

        return cls._from_edges(of_scipy(matrix, directed))

    @classmethod
    def from_pandas(
        cls,
        edges: Any,
        source: Hashable = None,
        target: Hashable = None,
        weight: Hashable = None,
        *,
        directed: bool | str | None = None,
        nodes: Any = None,
        ignore_column: Hashable | list[Hashable] = None,
        exact_ids: bool = False,
        snap_within: float | None = None,
    ) -> Self:
        """Copies a data frame with a row for each edge, by the rules for a table in a file.

        Columns with usual names need not be named. `directed` is true or false for every row, or names a column that
        is true for each one-way row. `nodes` is a data frame with the nodes as its index, and the columns `lat` and
        `lon`, or `x` and `y`.
        """
        from ._convert import check_ids, of_pandas

        made = of_pandas(edges, (source, target), weight, directed, nodes, _some(ignore_column))
        return cls._from_edges(made if exact_ids else check_ids(made), snap_within)

    @classmethod
    def from_geopandas(
        cls,
        lines: Any,
        weight: str | None = None,
        *,
        undirected: bool = False,
        join_within: float | None = None,
        ignore_column: str | list[str] | None = None,
        crs: str | None = None,
        snap_within: float | None = None,
    ) -> Self:
        """Joins lines wherever they share a point, or a loose end comes within `join_within` metres of another line.

        A line costs its length in metres unless `weight` names a column, and goes both ways unless a column such as
        `oneway` says otherwise. Places are points in the layer's own coordinate system. `crs` is for a layer with none.
        """
        from ._convert import geojson_of_lines

        settings = _settings(
            weight=weight,
            undirected=bool(undirected),
            join_within=join_within,
            ignore_column=_some(ignore_column),
            crs=crs,
        )
        return cls(_native.Graph.from_lines(geojson_of_lines(lines), {"settings": settings}, {}), Names(), snap_within)

    @cached_property
    def nodes(self) -> tuple[Any, ...]:
        """The nodes, in the order of `costs_from`. On OpenStreetMap data they are the junctions and dead ends."""
        return tuple(self._names.typed(self._graph.ids()) if self._names.nodes is None else self._names.nodes)

    @property
    def weight(self) -> str:
        """The name of what costs measure."""
        return self._graph.weight

    @property
    def is_prepared(self) -> bool:
        """Whether it has a hierarchy for its present costs."""
        return self._graph.is_prepared

    def info(self) -> dict[str, Any]:
        """What `oneloop route info` tells: nodes, arcs, components, bounds and more."""
        return cast("dict[str, Any]", json.loads(self._graph.info()))

    def snapped_m(self, places: Iterable[Any]) -> list[float]:
        """How many metres each place lies from the graph. It raises `PlaceError` for one that cannot be used."""
        return self._graph.snapped_m(self._names.index, listed(places))

    def route(
        self,
        source: Any,
        target: Any,
        *,
        via: Iterable[Any] | None = None,
        alternatives: int = 0,
        k_shortest: int = 0,
        **options: Unpack[SearchOptions],
    ) -> Route:
        """The cheapest route, calling at the places `via` in their order.

        `alternatives` also finds up to so many routes that a person would consider. `k_shortest` finds so many
        cheapest ones in all, however alike. The routes' own strategies are `bidirectional` and `ch`.
        """
        places = (source, target) if via is None else (source, *listed(via), target)
        names = self._names
        return Route(self._graph.route(names.index, places, alternatives, k_shortest, options), names, places)

    def trip(self, stops: Iterable[Any], *, returns: bool = True, **options: Unpack[WorkOptions]) -> Route:
        """A route from the first stop through all the others in the best `order`. Up to 16 stops that is proved."""
        places = listed(stops)
        return Route(self._graph.trip(self._names.index, places, returns, options), self._names, places)

    def matrix(
        self,
        sources: Iterable[Any],
        targets: Iterable[Any] | None = None,
        measure: Measure = "cost",
        **options: Unpack[WorkOptions],
    ) -> Floats:
        """The least cost from each source (a row) to each target; infinity where there is no route.

        Without `targets` they are the sources. `measure` gives the seconds or the metres of those same routes
        instead. The graph is prepared first if that will pay, and stays so.
        """
        rows = listed(sources)
        columns = rows if targets is None else listed(targets)
        cells = self._graph.matrix(self._names.index, rows, columns, measure, options)
        return _array(cells).reshape(len(rows), len(columns))

    def costs(
        self, sources: Iterable[Any], targets: Iterable[Any], measure: Measure = "cost", **options: Unpack[WorkOptions]
    ) -> Floats:
        """As `matrix`, for a batch of pairs: from the first source to the first target, and so on."""
        starts, goals = listed(sources), listed(targets)
        if len(starts) != len(goals):
            raise bad_input(f"{len(starts)} sources and {len(goals)} targets do not make pairs")
        return _array(self._graph.costs(self._names.index, starts, goals, measure, options))

    def costs_from(self, source: Any, **options: Unpack[WorkOptions]) -> Floats:
        """The least cost from one place to each of `nodes`; infinity where there is no route."""
        return _array(self._graph.costs_from(self._names.index, source, options))

    def nearest(
        self, sources: Iterable[Any], targets: Iterable[Any], count: int = 1, **options: Unpack[WorkOptions]
    ) -> list[list[Neighbour]]:
        """For each source, the `count` targets that cost least to reach. Those with no route are left out."""
        goals = listed(targets)
        found = self._graph.nearest(self._names.index, listed(sources), goals, count, options)
        return [[Neighbour(goals[near[0]], *near[1:]) for near in row] for row in found]

    def reach(self, source: Any, within: float = math.inf, **options: Unpack[WorkOptions]) -> Reach:
        """The nodes that cost at most `within` to reach, each with its cost."""
        if not within >= 0:
            raise bad_input(f"`within` takes a cost of at least 0, and not {within}")
        return Reach(self._graph.reach(self._names.index, source, within, options), self._names, within)

    def isochrones(self, source: Any, within: float | Iterable[float], **options: Unpack[WorkOptions]) -> Isochrones:
        """The area that is reached within a cost, or within each of several."""
        bounds = sorted(map(float, within if isinstance(within, Iterable) else [within]))
        if not bounds or not all(0 <= bound < math.inf for bound in bounds):
            raise bad_input(f"`within` takes finite costs of at least 0, and not {bounds}")
        return Isochrones(self._graph.reach(self._names.index, source, bounds[-1], options), bounds)

    def with_changes(
        self,
        table: FilePath | None = None,
        *,
        closed: Iterable[Road] = (),
        costs: Mapping[Road, float] | None = None,
        speeds: Mapping[Road, float] | None = None,
        avoid: Any = None,
    ) -> Self:
        """A graph with some roads changed. This one stays as it is, and the two share most of their memory.

        A road is `(from, to)`, in that direction only unless the graph is undirected. `speeds` are in km/h. `table`
        is a file as for the command's `--changes`. `avoid` closes the roads that touch some polygons: a GeoJSON file
        or dictionary, or anything with a `__geo_interface__`. After `prepare(for_changes=True)`, or on an index, the
        new graph is prepared too.
        """

        def edits(amounts: Mapping[Road, float] | None) -> list[tuple[str, str, float]]:
            return [(self._id(tail), self._id(head), amount) for (tail, head), amount in (amounts or {}).items()]

        is_file = isinstance(avoid, str | PathLike)
        polygons = [] if avoid is None or is_file else [getattr(avoid, "__geo_interface__", avoid)]
        wanted = {
            "tables": [] if table is None else [table],
            "speeds": edits(speeds),
            "costs": edits(costs) + edits({(tail, head): math.inf for tail, head in closed}),
            "area_files": [avoid] if is_file else [],
            "area_texts": [json.dumps(polygon, default=str) for polygon in polygons],
        }
        return type(self)(self._graph.with_changes(wanted, {}), self._names)

    def _id(self, node: Hashable) -> str:
        if self._names.index is None:
            return str(node)
        if node not in self._names.index:
            raise bad_place(f"there is no node {node!r}")
        return self._graph.id(self._names.index[node]) or ""

    def prepare(self, *, for_changes: bool = False, labels: bool = False, **options: Unpack[WorkOptions]) -> Self:
        """Builds a contraction hierarchy, which pays after some hundreds of routes, and returns this graph.

        `for_changes` takes about twice as long, and lets `with_changes` give a graph that is prepared too.
        `labels` lets `costs` answer with no search, for about a kilobyte a node.
        """
        self._graph.prepare(for_changes, labels, options)
        return self

    def save(self, path: FilePath, **options: Unpack[WorkOptions]) -> None:
        """Prepares the graph and writes an index, for `read` and the command. It keeps each node as its `str`."""
        self._graph.prepare(True, False, options)
        self._graph.save(path, options)

    def _index_bytes(self) -> bytes:
        with tempfile.TemporaryDirectory(prefix="oneloop-") as folder:
            path = Path(folder, "graph.index")
            self._graph.save(path, {})
            return path.read_bytes()

    @classmethod
    def _from_index_bytes(cls, index: bytes, names: Names, snap_within: float | None = None) -> Self:
        with tempfile.TemporaryDirectory(prefix="oneloop-", ignore_cleanup_errors=True) as folder:
            path = Path(folder, "graph.index")
            path.write_bytes(index)
            return cls(cls.read(path)._graph, names, snap_within)

    def __reduce__(self) -> tuple[Any, ...]:
        if not self.is_prepared:
            raise TypeError("a graph is pickled as its index, so call prepare() first")
        return self._from_index_bytes, (self._index_bytes(), self._names, self._graph.snap_within)

    def __len__(self) -> int:
        return len(self._graph)

    def __repr__(self) -> str:
        return f"<Graph: {len(self):,} nodes, by {self.weight}{', prepared' if self.is_prepared else ''}>"
