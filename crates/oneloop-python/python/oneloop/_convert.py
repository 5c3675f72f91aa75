"""Other libraries' graphs as flat arrays. None of those libraries is imported here."""

import json
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import chain, compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import Setting, bad_input, question
from ._labels import labels
from ._ways import Flags, closes, directs, is_osmnx, ways

Floats = NDArray[np.float64]
_Arc = tuple[Any, Any, dict[Any, Any]]

_WEIGHTS = ["weight", "cost", "length", "distance", "travel_time", "time"]
_DIRECTED_OR_NOT = (Setting("directed", True), Setting("directed", False))
_WEIGHT_OR_HOPS = (Setting("weight", None), Setting("weight", "hops"))


def _nothing() -> Floats:
    return np.empty(0)


@dataclass
class Edges:
    """A graph as the native half takes it. An optional column is empty if the graph lacks it."""

    nodes: list[Any]
    tails: NDArray[np.uint32]
    heads: NDArray[np.uint32]
    costs: Floats
    weight: str
    undirected: bool = False
    """Whether every edge is listed with its reverse."""
    rows: NDArray[np.uint32] = field(default_factory=lambda: np.empty(0, dtype=np.uint32))
    """The row that each came from, if it is not its own position."""
    distances: Floats = field(default_factory=_nothing)
    durations: Floats = field(default_factory=_nothing)
    points: Floats = field(default_factory=_nothing)
    crs: str | None = None
    snaps_to_roads: bool = False
    streets: list[str | None] = field(default_factory=list)
    bends: list[Sequence[Sequence[float]]] = field(default_factory=list)

    @property
    def ids(self) -> list[str]:
        return labels(self.nodes)


def _indexes(values: Any) -> NDArray[np.uint32]:
    return np.ascontiguousarray(values, dtype=np.uint32)


def _floats(values: Any, name: Hashable) -> Floats:
    """Durations become seconds."""
    try:
        array = np.asarray(values)
        if array.dtype == object and array.size and isinstance(array.flat[0], timedelta):
            array = array.astype("timedelta64[us]")
        if array.dtype.kind == "M":
            raise TypeError("it holds dates")
        seconds_or_numbers = array / np.timedelta64(1, "s") if array.dtype.kind == "m" else array
        return np.ascontiguousarray(seconds_or_numbers, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise bad_input(f"{name!r} is not all numbers: {error}") from None


def _may_be_weight(value: Any) -> bool:
    """Databases and CSV files give numbers as `Decimal` or as text."""
    try:
        float(value)
    except (TypeError, ValueError):
        return isinstance(value, timedelta)
    return True


def check_ids(edges: Edges) -> Edges:
    if any(isinstance(node, str | float) for node in edges.nodes):
        _native.check_ids([str(node) for node in edges.nodes if isinstance(node, str | float | int | np.integer)])
    return edges


def _system(crs: Any) -> str:
    return crs.to_wkt() if hasattr(crs, "to_wkt") else str(crs)


def _place(edges: Edges, columns: dict[str, Any], crs: Any) -> None:
    """Takes the nodes' points from `x` and `y` in the system `crs`, or from `lon` and `lat`."""
    # A projected graph may keep `lon` and `lat`, but its lines are in the system of `x` and `y`.
    for x, y in (("lon", "lat"), ("x", "y")) if crs is None else (("x", "y"), ("lon", "lat")):
        if x in columns and y in columns:
            points = np.column_stack([_floats(columns[x], x), _floats(columns[y], y)])
            if np.isfinite(points).all():
                edges.points = points.ravel()
                edges.crs = "EPSG:4326" if x == "lon" else None if crs is None else _system(crs)
                edges.snaps_to_roads = crs is not None
                return


def _only_open(nodes: list[Any], ends: Sequence[Any], costs: Floats, weight: str, forward: Any, backward: Any) -> Edges:
    """Lists each way that an edge goes. An infinite cost is no edge."""
    (tails, heads), is_open = ends, costs != np.inf
    there, back = is_open & forward, is_open & backward
    return Edges(
        nodes,
        _indexes(np.concatenate([tails[there], heads[back]])),
        _indexes(np.concatenate([heads[there], tails[back]])),
        np.concatenate([costs[there], costs[back]]),
        weight,
        undirected=bool(np.all(there == back)),
        rows=_indexes(np.concatenate([np.flatnonzero(there), np.flatnonzero(back)])),
    )


def _is_gap(costs: Floats) -> Flags:
    return np.asarray(np.isnan(costs) | (costs == np.inf) | (costs == -1))


def of_scipy(matrix: Any, directed: bool, no_edge: float | None) -> Edges:
    shape = np.shape(matrix)
    if len(shape) != 2 or shape[0] != shape[1]:
        raise bad_input(f"the matrix of a graph is square, and this one is {shape}")
    nodes = matrix.index.tolist() if hasattr(matrix, "columns") else list(range(shape[0]))
    if hasattr(matrix, "columns") and (matrix.columns.tolist() != nodes or not matrix.index.is_unique):
        raise bad_input("a data frame needs each node once in its index, and the same in its columns, in that order")
    if hasattr(matrix, "tocsr"):
        # As in SciPy's own searches, a stored zero is an edge that costs nothing.
        entries = matrix.tocsr().tocoo()
        tails, heads, costs = entries.row, entries.col, _floats(entries.data, "matrix")
    else:
        dense, is_apart = _floats(matrix, "matrix"), ~np.eye(shape[0], dtype=bool)
        if isinstance(matrix, np.ma.MaskedArray):
            is_listed = ~np.ma.getmaskarray(matrix)
        elif no_edge is not None or np.isin(dense[is_apart], [np.inf, -1]).any():
            is_listed = is_apart
        elif _native.may_mean_infinity(most := float(np.nanmax(dense[is_apart], initial=0))):
            doubt = f"{most:g} could be a cost or no edge"
            raise question(doubt, Setting("no_edge", most), Setting("no_edge", 0, "if it is a cost"))
        elif np.isnan(dense[is_apart]).any() and (dense[is_apart] == 0).any():
            raise bad_input("beside NaN, 0 could be a cost or no edge; mark every gap with infinity")
        else:
            is_listed = dense != 0
        tails, heads = np.nonzero(is_listed)
        costs = dense[tails, heads]
    costs = np.where(_is_gap(costs) | (costs == no_edge), np.inf, costs)
    return _only_open(nodes, (tails, heads), costs, "cost", True, not directed)


def _column(frame: Any, name: Hashable) -> Any:
    if name not in frame.columns:
        raise bad_input(f"there is no column {name!r} among {list(frame.columns)}")
    if frame[name].isna().any():
        raise bad_input(f"row {frame.index[frame[name].isna().to_numpy()][0]} has no {name!r}")
    return frame[name]


def _usual(frame: Any, names: Iterable[str]) -> Any:
    """The column with the first of these names, in any letter case."""
    spelled = {str(column).lower(): column for column in frame.columns}
    return next((spelled[name] for name in names if name in spelled), None)


def _reverse_is_listed(ends: Sequence[Any]) -> Flags:
    tails, heads = (end.astype(np.uint64) for end in ends)
    return np.asarray(np.isin(heads << 32 | tails, tails << 32 | heads) & (tails != heads))


def _ways_of_rows(frame: Any, ends: Sequence[Any], directed: bool | str | None, names_direct: bool) -> tuple[Any, Any]:
    """Whether each row goes forward, and whether backward."""
    from_osmnx = is_osmnx(frame.columns)
    closing = {name: frame[name] for name in frame.columns if closes(name) and not (from_osmnx and name == "access")}
    is_open = ways(closing, len(frame))[0]
    if isinstance(directed, str):
        column = _column(frame, directed)
        if not column.isin([True, False]).all():
            raise bad_input(f"the column {directed!r} is not all True and False")
        return is_open, is_open & ~column.to_numpy(dtype=bool)
    if directed is not None:
        return is_open, is_open & (not directed)
    if (doubt := _usual(frame, ["reverse_cost"])) is not None:
        raise question(f"the column {doubt!r} may say which way edges go; add the ways back as rows", *_DIRECTED_OR_NOT)
    forward, backward, is_said = ways({name: frame[name] for name in frame.columns if directs(name)}, len(frame))
    if from_osmnx:
        backward &= ~_reverse_is_listed(ends)
    elif not (is_said.all() or names_direct or (not is_said.any() and _reverse_is_listed(ends).any())):
        raise question("nothing says whether an edge goes one way or both", *_DIRECTED_OR_NOT)
    return is_open & forward, is_open & backward & is_said


def _end_columns(frame: Any, named: tuple[Hashable, Hashable]) -> tuple[Hashable, Hashable, bool]:
    """The source, the target, and whether their names say that an edge leads from one to the other."""
    names = list(frame.columns) if None in named else list(named)
    found = _native.ends_among([str(name) for name in names])
    if None not in named:
        return *named, found is None or found[2]
    if found is None:
        raise bad_input(f"say which of the columns {names} are the `source` and the `target`")
    source, target = (names[at] if name is None else name for name, at in zip(named, found[:2], strict=True))
    return source, target, found[2]


def of_pandas(
    frame: Any,
    named: tuple[Hashable, Hashable],
    weight: Hashable,
    directed: bool | str | None,
    places: Any,
    ignored: list[Hashable],
) -> Edges:
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    if missing := [name for name in ignored if name not in frame.columns]:
        raise bad_input(f"there is no column {missing[0]!r} among {list(frame.columns)}")
    frame = frame.drop(columns=ignored)
    source, target, names_direct = _end_columns(frame, named)
    weight = _usual(frame, _WEIGHTS) if weight is None else weight
    rest = (name for name in frame.columns if name not in (source, target, directed) and frame[name].dtype != bool)
    rest = (name for name in rest if not directs(name) and not closes(name))
    if weight is None and (others := [name for name in rest if any(map(_may_be_weight, frame[name].dropna()[:1]))]):
        raise question(f"none of the columns {others} is a usual name for the `weight`", *_WEIGHT_OR_HOPS)
    counts_hops = weight is None or (weight == "hops" and weight not in frame.columns)
    costs = np.ones(len(frame)) if counts_hops else _floats(_column(frame, weight), weight)

    index = {} if places is None else {node: number for number, node in enumerate(places.index.tolist())}
    if places is not None and len(index) < len(places):
        raise bad_input("the index of `nodes` has an id twice")
    columns = (_column(frame, end).tolist() for end in (source, target))
    ends = [_indexes([index.setdefault(node, len(index)) for node in column]) for column in columns]
    name = "hops" if counts_hops else str(weight)
    edges = _only_open(list(index), ends, costs, name, *_ways_of_rows(frame, ends, directed, names_direct))
    if places is not None:
        if len(index) > len(places):
            raise bad_input(f"the node {edges.nodes[len(places)]!r} is not in the index of `nodes`")
        _place(edges, {str(name).lower(): places[name] for name in places.columns}, getattr(places, "crs", None))
        if not edges.points.size:
            raise bad_input("`nodes` needs the columns lat and lon, or x and y, with a number in every row")
    return edges


def _arcs(graph: Any) -> list[_Arc]:
    """Each direction of each edge, in the order of the adjacency lists."""
    if graph.is_multigraph():
        return [(a, b, data) for a, near in graph.adjacency() for b, keyed in near.items() for data in keyed.values()]
    return [(a, b, data) for a, near in graph.adjacency() for b, data in near.items()]


def _bends(line: Any, tail: Floats) -> Sequence[Sequence[float]]:
    points = [point[:2] for point in getattr(line, "coords", ())]
    if len(points) < 3:
        return ()
    # In an undirected graph both directions share one line.
    is_backward = np.hypot(*(tail - points[-1])) < np.hypot(*(tail - points[0]))
    return points[-2:0:-1] if is_backward else points[1:-1]


def _street(name: Any) -> str | None:
    """OSMnx lists the names of the ways that it has merged."""
    return name if isinstance(name, str) else " / ".join(sorted(map(str, name))) if isinstance(name, list) else None


def _open_arcs(graph: Any, arcs: list[_Arc], names: set[Hashable]) -> list[_Arc]:
    """The arcs as attributes such as `closed` and `bidirectional` leave them."""
    from_osmnx = "osmid" in names or "crs" in graph.graph

    def said(is_wanted: Callable[[Hashable], bool]) -> tuple[Flags, Flags, Flags]:
        return ways({name: [data.get(name) for _, _, data in arcs] for name in names if is_wanted(name)}, len(arcs))

    is_open = said(lambda name: closes(name) and not (from_osmnx and name == "access"))[0]
    forward, backward, is_said = said(lambda name: directs(name) and not from_osmnx)
    if not graph.is_directed() and (forward != backward).any():
        ignoring = (Setting("ignore_column", str(name)) for name in names if directs(name))
        raise question("an edge is marked one-way, but the graph is undirected and does not keep which way", *ignoring)
    back = compress(arcs, is_open & backward & is_said) if graph.is_directed() else ()
    ways_back = [(head, tail, data) for tail, head, data in back if not graph.has_edge(head, tail)]
    return (arcs if (is_open & forward).all() else list(compress(arcs, is_open & forward))) + ways_back


def _usual_attribute(attributes: list[dict[Any, Any]], names: set[Hashable]) -> Hashable:
    for usual in _WEIGHTS:
        if len(spelled := [name for name in names if str(name).lower() == usual]) > 1:
            raise question(f"the edges have both {spelled[0]!r} and {spelled[1]!r}", Setting("weight", None))
        if spelled:
            return spelled[0]
    names = {name for name in names if not directs(name) and not closes(name)}
    numeric = (name for data in attributes for name, value in data.items() if name in names and _may_be_weight(value))
    if others := list(dict.fromkeys(numeric)):
        raise question(f"none of the attributes {others} is a usual name for the `weight`", *_WEIGHT_OR_HOPS)
    return "hops"


def of_networkx(graph: Any, weight: Hashable, ignored: list[Hashable]) -> Edges:
    arcs, nodes = _arcs(graph), list(graph)
    attributes = [data for _, _, data in arcs]
    names = set(chain.from_iterable(attributes)).difference(ignored)
    weight = _usual_attribute(attributes, names) if weight is None else weight
    arcs = _open_arcs(graph, arcs, names - {weight})
    counts_hops = weight == "hops" and weight not in names
    if not counts_hops:
        arcs = [arc for arc in arcs if arc[2].get(weight) != np.inf]
        for tail, head, data in arcs:
            if data.get(weight) is None:
                raise bad_input(f"the edge from {tail!r} to {head!r} has no {weight!r}; it has {list(data)}")
    index = {node: number for number, node in enumerate(nodes)}
    edges = Edges(
        nodes,
        _indexes([index[arc[0]] for arc in arcs]),
        _indexes([index[arc[1]] for arc in arcs]),
        np.ones(len(arcs)) if counts_hops else _floats([data[weight] for _, _, data in arcs], weight),
        str(weight),
        undirected=not graph.is_directed(),
    )
    places, crs = [data for _, data in graph.nodes(data=True)], graph.graph.get("crs")
    axes = [name for name in ("lon", "lat", "x", "y") if all(name in data for data in places)]
    _place(edges, {name: [data[name] for data in places] for name in axes}, crs)
    if crs is not None:
        _add_osmnx_columns(edges, [data for _, _, data in arcs])
    return edges


def _add_osmnx_columns(edges: Edges, attributes: list[dict[Any, Any]]) -> None:
    def measure(name: str) -> Floats:
        amounts = _floats([data.get(name) for data in attributes], name)
        return amounts if (np.isfinite(amounts) & (amounts >= 0)).all() else _nothing()

    edges.distances, edges.durations = measure("length"), measure("travel_time")
    edges.streets = [_street(data.get("name")) for data in attributes]
    if edges.points.size:
        tails = edges.points.reshape(-1, 2)[edges.tails]
        edges.bends = [_bends(data.get("geometry"), tail) for data, tail in zip(attributes, tails, strict=True)]


def geojson_of_layer(frame: Any) -> str:
    if not hasattr(frame, "columns"):
        frame = frame.to_frame("geometry")
    # OSMnx's edges keep their ends in the index.
    is_keyed = any(name is not None and name not in frame.columns for name in frame.index.names)
    layer = frame.reset_index(drop=not is_keyed).to_geo_dict(drop_id=True)
    # In GeoJSON a missing system means degrees, and a null one that none is known.
    layer["crs"] = None if frame.crs is None else {"type": "name", "properties": {"name": _system(frame.crs)}}
    return json.dumps(layer, default=str)
