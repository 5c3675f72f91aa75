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
from ._names import Names, check_node_type, is_layer, listed
from ._options import FilePath, SearchOptions, WorkOptions
from ._routes import Isochrones, Neighbour, Reach, Route

if TYPE_CHECKING:
    from ._analysis import Access, Load, Matched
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
        second_weight: str | None = None,
        only: str | None = None,
        turns: FilePath | None = None,
        transfer: str | None = None,
        layer: str | None = None,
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
        graph_crs: str | None = None,
        format: str | None = None,
        encoding: str | None = None,
        join_within: float | None = None,
        snap_within: float | None = None,
        node_type: Callable[[str], Hashable] | None = None,
        progress: bool | None = None,
    ) -> Self:
        """Reads OpenStreetMap data, a graph file, a layer of lines or an index. The keywords are the command's flags.

        `weight` is a column, `time`, `distance` or an expression, and `only` a condition on the edges. `profile` is
        `car`, `truck`, `bike`, `quiet-bike`, `foot` or a TOML file. `nodes` is a file of coordinates and names. `crs`
        is the system of the places that you give. Ids come back as the file spells them, or as `node_type`, such as
        `int`, makes them. A file that could mean two things raises `InputError`.
        """
        if directed and undirected:
            raise bad_input("`directed` and `undirected` do not go together")
        settings = _settings(
            weight=weight,
            second_weight=second_weight,
            only=only,
            transfer=transfer,
            layer=layer,
            graph_crs=graph_crs,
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
        reading = {"profile": profile, "vehicle": vehicle, "nodes": nodes, "turns": turns, "settings": settings}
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
    def from_scipy(cls, matrix: Any, *, directed: bool = True, no_edge: float | None = None) -> Self:
        """Copies a square matrix, in which a row is where an edge starts. The nodes are 0, 1, 2 and so on.

        Infinity, NaN and -1 are no edge. Neither is a masked entry, nor one that a sparse matrix does not store. 0 is
        a cost where the gaps are marked, other than by NaN, and else no edge. A data frame's nodes are its labels.
        `no_edge` is another value that marks the gaps. It is asked for if the greatest number is such as 9999.
        """
        from ._convert import of_scipy

        return cls._from_edges(of_scipy(matrix, directed, no_edge))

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
        second_weight: str | None = None,
        only: str | None = None,
        transfer: str | None = None,
        undirected: bool = False,
        join_within: float | None = None,
        ignore_column: str | list[str] | None = None,
        crs: str | None = None,
        snap_within: float | None = None,
    ) -> Self:
        """Joins lines wherever they share a point, or a loose end comes within `join_within` metres of another line.

        A line costs its length in metres unless `weight` says otherwise, as for `read`. It goes both ways unless a
        column such as `oneway` says otherwise. Places are in the layer's own coordinate system, or in `crs`.
        """
        from ._convert import geojson_of_layer

        settings = _settings(
            weight=weight,
            second_weight=second_weight,
            only=only,
            transfer=transfer,
            undirected=bool(undirected),
            join_within=join_within,
            ignore_column=_some(ignore_column),
            crs=crs,
        )
        return cls(_native.Graph.from_lines(geojson_of_layer(lines), {"settings": settings}, {}), Names(), snap_within)

    @cached_property
    def nodes(self) -> tuple[Any, ...]:
        """The nodes, in the order of `costs_from`. On OpenStreetMap data they are the junctions and dead ends."""
        return tuple(self._names.typed(self._graph.ids()) if self._names.nodes is None else self._names.nodes)

    @property
    def weight(self) -> str:
        """The name of what costs measure."""
        return self._graph.weight

    @property
    def crs(self) -> str | None:
        """The coordinate system of its points, if that is known."""
        return self._graph.crs

    def _listed(self, places: Iterable[Any]) -> list[Any]:
        is_a_table = hasattr(places, "columns") or is_layer(places)
        return listed(places, self._graph.crs_of_places if is_a_table else None)

    @property
    def is_prepared(self) -> bool:
        """Whether it has a hierarchy for its present costs."""
        return self._graph.is_prepared

    def info(self) -> dict[str, Any]:
        """What `oneloop route info` tells: nodes, arcs, components, bounds and more."""
        return cast("dict[str, Any]", json.loads(self._graph.info()))

    def snapped_m(self, places: Iterable[Any]) -> list[float]:
        """How many metres each place lies from the graph. It raises `PlaceError` for one that cannot be used."""
        return self._graph.snapped_m(self._names.index, self._listed(places))

    def route(
        self,
        source: Any,
        target: Any,
        *,
        via: Iterable[Any] | None = None,
        alternatives: int = 0,
        k_shortest: int = 0,
        budget: float | None = None,
        pareto: bool = False,
        park: bool = False,
        **options: Unpack[SearchOptions],
    ) -> Route:
        """The cheapest route, calling at the places `via` in their order.

        `alternatives` also finds up to so many routes that a person would consider. `k_shortest` finds so many
        cheapest ones in all, however alike. `budget` is the most that it may count in the graph's `second_weight`, and
        `pareto` finds the whole `front` of the two. With `park` it leaves each of `via` in any direction, as a `trip`
        does. The routes' own strategies are `bidirectional` and `ch`.
        """
        places = (source, target) if via is None else (source, *self._listed(via), target)
        names = self._names
        wanted = (alternatives, k_shortest, bool(pareto), budget, bool(park))
        return Route(self._graph.route(names.index, places, wanted, options), names, places)

    def trip(self, stops: Iterable[Any], *, returns: bool = True, **options: Unpack[WorkOptions]) -> Route:
        """A route from the first stop through all the others in the best `order`. Up to 16 stops that is proved."""
        places = self._listed(stops)
        return Route(self._graph.trip(self._names.index, places, returns, options), self._names, places)

    def matrix(
        self,
        sources: Iterable[Any] | None = None,
        targets: Iterable[Any] | None = None,
        measure: Measure = "cost",
        **options: Unpack[WorkOptions],
    ) -> Floats:
        """The least cost from each source (a row) to each target; infinity where there is no route.

        Without `targets` they are the sources, and without those all `nodes`. `measure` gives the seconds or the metres
        of those same routes instead. The graph is prepared first if that will pay, and stays so.
        """
        rows = list(self.nodes) if sources is None else self._listed(sources)
        columns = rows if targets is None else self._listed(targets)
        cells = self._graph.matrix(self._names.index, rows, columns, measure, options)
        return _array(cells).reshape(len(rows), len(columns))

    def costs(
        self, sources: Iterable[Any], targets: Iterable[Any], measure: Measure = "cost", **options: Unpack[WorkOptions]
    ) -> Floats:
        """As `matrix`, for a batch of pairs: from the first source to the first target, and so on."""
        starts, goals = self._listed(sources), self._listed(targets)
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
        goals = self._listed(targets)
        found = self._graph.nearest(self._names.index, self._listed(sources), goals, count, options)
        return [[Neighbour(goals[near[0]], *near[1:]) for near in row] for row in found]

    def _reached(self, source: Any, many: bool, within: float, inbound: bool, options: WorkOptions) -> _native.Reached:
        origins = self._listed(source) if many or is_layer(source) else [source]
        return self._graph.reach(self._names.index, origins, within, inbound, options)

    def reach(
        self,
        source: Any,
        within: float = math.inf,
        *,
        many: bool = False,
        inbound: bool = False,
        **options: Unpack[WorkOptions],
    ) -> Reach:
        """The nodes that cost at most `within` to reach, each with its cost.

        With `many`, or as a layer of points, `source` is several places. With `inbound` the routes lead to them.
        """
        if not within >= 0:
            raise bad_input(f"`within` takes a cost of at least 0, and not {within}")
        return Reach(self._reached(source, many, within, inbound, options), self._names, within)

    def isochrones(
        self,
        source: Any,
        within: float | Iterable[float],
        *,
        many: bool = False,
        inbound: bool = False,
        **options: Unpack[WorkOptions],
    ) -> Isochrones:
        """The area that is reached within a cost, or within each of several. The keywords are those of `reach`."""
        bounds = sorted(map(float, within if isinstance(within, Iterable) else [within]))
        if not bounds or not all(0 <= bound < math.inf for bound in bounds):
            raise bad_input(f"`within` takes finite costs of at least 0, and not {bounds}")
        return Isochrones(self._reached(source, many, bounds[-1], inbound, options), bounds)

    def _labelled(self, places: Any) -> tuple[Any, list[Any] | None]:
        """A list or a file as the native half takes it, and what its places are called: in a table, by its index."""
        if isinstance(places, str | PathLike):
            return places, None
        given = self._listed(places)
        labels = places.index.tolist() if hasattr(places, "columns") or is_layer(places) else given
        return (given, list(map(str, labels))), labels

    def access(
        self,
        targets: Iterable[Any] | FilePath,
        sources: Iterable[Any] | FilePath | None = None,
        *,
        within: float | None = None,
        outbound: bool = False,
        **options: Unpack[WorkOptions],
    ) -> Access:
        """For each source, by default each of `nodes`: the nearest target, and how many cost at most `within`.

        Each list may be a file, as for the command. With `outbound` the routes lead away from the targets.
        """
        from ._analysis import Access

        if within is not None and not within >= 0:
            raise bad_input(f"`within` takes a cost of at least 0, and not {within}")
        starts, start_labels = (None, self.nodes) if sources is None else self._labelled(sources)
        goals, goal_labels = self._labelled(targets)
        found = _native.Served(self._graph, self._names.index, (starts, goals), within, outbound, options)
        return Access(found, start_labels, goal_labels)

    def load(self, trips: Any = None, **options: Unpack[WorkOptions]) -> Load:
        """Sums trips on each edge along the cheapest routes, which share equally.

        `trips` is a file as for the command, rows of `(from, to, trips)`, a data frame with those three columns, or a
        dictionary by `(from, to)`. By default one goes from each node to each other, which gives edge betweenness.
        """
        from ._analysis import Load

        if hasattr(trips, "columns"):
            columns = {str(name).lower(): trips[name].tolist() for name in trips.columns}
            if not {"from", "to", "trips"} <= columns.keys():
                raise bad_input("a table of trips needs the columns from, to and trips")
            trips = (columns["from"], columns["to"], columns["trips"])
        elif trips is not None and not isinstance(trips, str | PathLike):
            rows = [(*ends, amount) for ends, amount in trips.items()] if isinstance(trips, Mapping) else list(trips)
            if any(len(row) != 3 for row in rows):
                raise bad_input("a row of trips is (from, to, trips)")
            trips = tuple([row[column] for row in rows] for column in range(3))
        return Load(_native.Loaded(self._graph, self._names.index, trips, False, options), self.nodes)

    def match(
        self,
        track: Any,
        *,
        times: Any = None,
        accuracy: Any = None,
        gaps: bool = True,
        tidy: bool = False,
        **options: Unpack[WorkOptions],
    ) -> Matched:
        """The likeliest roads under a track: `(lat, lon)` pairs, a data frame, a layer, or a file as for the command.

        `times` are seconds or datetimes, and `accuracy` is metres, for all fixes or for each. With `gaps` the track is
        split where it pauses. `tidy` leaves out the fixes of standing still.
        """
        from ._analysis import Matched, fixes_of

        if not isinstance(track, str | PathLike):
            track, accuracy = fixes_of(track, times, accuracy), None
        elif times is not None:
            raise bad_input("a file has its own `times`")
        return Matched(_native.MatchedTrack(self._graph, track, accuracy, gaps, tidy, options))

    def with_changes(
        self,
        table: FilePath | None = None,
        *,
        closed: Iterable[Road] = (),
        costs: Mapping[Road, float] | None = None,
        speeds: Mapping[Road, float] | None = None,
        avoid: Any = None,
        exclude: str | Iterable[str] = (),
    ) -> Self:
        """A graph with some roads changed. This one stays as it is, and the two share most of their memory.

        A road is `(from, to)`, in that direction only unless the graph is undirected. `speeds` are in km/h. `table`
        is a file as for the command's `--changes`. `avoid` closes polygons and points: a file, a GeoJSON dictionary, or
        anything with a `__geo_interface__`; or a list of nodes. `exclude` leaves out some of `toll`, `motorway` and
        `ferry`. After `prepare(for_changes=True)`, or on an index, the new graph is prepared too.
        """

        def edits(amounts: Mapping[Road, float] | None) -> list[tuple[str, str, float]]:
            return [(self._id(tail), self._id(head), amount) for (tail, head), amount in (amounts or {}).items()]

        is_file, are_nodes = isinstance(avoid, str | PathLike), isinstance(avoid, list | tuple | set)
        if is_layer(avoid):
            from ._convert import geojson_of_layer

            areas = [geojson_of_layer(avoid)]
        elif avoid is None or is_file or are_nodes:
            areas = []
        else:
            areas = [json.dumps(getattr(avoid, "__geo_interface__", avoid), default=str)]
        wanted = {
            "tables": [] if table is None else [table],
            "speeds": edits(speeds),
            "costs": edits(costs) + edits({(tail, head): math.inf for tail, head in closed}),
            "area_files": [avoid] if is_file else [],
            "area_texts": areas,
            "places": [self._id(node) for node in avoid] if are_nodes else [],
            "exclude": exclude if isinstance(exclude, str) else ",".join(exclude),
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

    @property
    def _snapping(self) -> tuple[float, str | None]:
        """How points are read, which an index does not hold."""
        return self._graph.snap_within, self._graph.crs_of_places

    @classmethod
    def _from_index_bytes(
        cls, index: bytes, names: Names, snap_within: float | None = None, crs: str | None = None
    ) -> Self:
        with tempfile.TemporaryDirectory(prefix="oneloop-", ignore_cleanup_errors=True) as folder:
            path = Path(folder, "graph.index")
            path.write_bytes(index)
            return cls(cls.read(path, crs=crs)._graph, names, snap_within)

    def __reduce__(self) -> tuple[Any, ...]:
        if not self.is_prepared:
            raise TypeError("a graph is pickled as its index, so call prepare() first")
        return self._from_index_bytes, (self._index_bytes(), self._names, *self._snapping)

    def __len__(self) -> int:
        return len(self._graph)

    def __repr__(self) -> str:
        return f"<Graph: {len(self):,} nodes, by {self.weight}{', prepared' if self.is_prepared else ''}>"
