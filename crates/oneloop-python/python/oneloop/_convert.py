"""Other libraries' graphs as flat arrays. None of those libraries is imported here."""

import json
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import bad_input, warn_of
from ._labels import labels

Floats = NDArray[np.float64]

_ENDS = [("source", "target"), ("from", "to"), ("u", "v"), ("from_node_id", "to_node_id")]
_WEIGHTS = ["weight", "cost", "length", "distance", "travel_time", "time"]
_DIRECTIONS = ["directed", "oneway", "reverse_cost"]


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
    distances: Floats = field(default_factory=_nothing)
    durations: Floats = field(default_factory=_nothing)
    points: Floats = field(default_factory=_nothing)
    on_globe: bool = False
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


def _are_degrees(crs: Any) -> bool:
    if str(crs).lower() == "epsg:4326":
        return True
    from pyproj import CRS

    return bool(CRS.from_user_input(crs).is_geographic)


def _place(edges: Edges, columns: dict[str, Any], crs: Any) -> None:
    """Takes the nodes' points from `lon` and `lat`, or from `x` and `y` in the system `crs`."""
    for x, y in (("lon", "lat"), ("x", "y")):
        if x in columns and y in columns:
            points = np.column_stack([_floats(columns[x], x), _floats(columns[y], y)])
            if not np.isfinite(points).all():
                continue
            edges.points = points.ravel()
            edges.on_globe = x == "lon" or (crs is not None and _are_degrees(crs))
            edges.snaps_to_roads = crs is not None
            if edges.on_globe and (np.abs(points) > (180, 90)).any():
                raise bad_input(f"the nodes' {x!r} and {y!r} are not all longitudes and latitudes")
            return


def _only_open(nodes: list[Any], tails: Any, heads: Any, costs: Floats, weight: str, is_two_way: Any) -> Edges:
    """Adds the reverse of each two-way edge. An infinite cost is no edge."""
    is_open = costs != np.inf
    back = is_open & is_two_way
    return Edges(
        nodes,
        _indexes(np.concatenate([tails[is_open], heads[back]])),
        _indexes(np.concatenate([heads[is_open], tails[back]])),
        np.concatenate([costs[is_open], costs[back]]),
        weight,
        undirected=bool(np.all(is_two_way)),
    )


def of_scipy(matrix: Any, directed: bool) -> Edges:
    shape = np.shape(matrix)
    if len(shape) != 2 or shape[0] != shape[1]:
        raise bad_input(f"the matrix of a graph is square, and this one is {shape}")
    nodes = matrix.index.tolist() if hasattr(matrix, "columns") else list(range(shape[0]))
    if hasattr(matrix, "columns") and (matrix.columns.tolist() != nodes or not matrix.index.is_unique):
        raise bad_input("a data frame needs each node once in its index, and the same in its columns, in that order")
    if hasattr(matrix, "tocsr"):
        # As in SciPy's own searches, a stored zero is an edge that costs nothing.
        entries = matrix.tocsr().tocoo()
        tails, heads, costs = entries.row, entries.col, entries.data
    else:
        dense = _floats(matrix, "matrix")
        tails, heads = np.nonzero(~np.ma.getmaskarray(matrix) if isinstance(matrix, np.ma.MaskedArray) else dense)
        costs = dense[tails, heads]
    return _only_open(nodes, tails, heads, _floats(costs, "matrix"), "cost", not directed)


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


def _two_way_rows(frame: Any, directed: bool | str | None) -> Any:
    if directed is None and (doubt := _usual(frame, _DIRECTIONS)) is not None:
        raise bad_input(
            f"the column {doubt!r} may say which way edges go; give directed=True, directed=False, or the name of a "
            "column that is true for each one-way edge"
        )
    if not isinstance(directed, str):
        return directed is not None and not directed
    column = _column(frame, directed)
    if not column.isin([True, False]).all():
        raise bad_input(f"the column {directed!r} is not all True and False")
    return ~column.to_numpy(dtype=bool)


def of_pandas(
    frame: Any, source: Hashable, target: Hashable, weight: Hashable, directed: bool | str | None, places: Any
) -> Edges:
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    source = _usual(frame, (ends[0] for ends in _ENDS)) if source is None else source
    target = _usual(frame, (ends[1] for ends in _ENDS)) if target is None else target
    if source is None or target is None:
        raise bad_input(f"say which of the columns {list(frame.columns)} are the `source` and the `target`")
    weight = _usual(frame, _WEIGHTS) if weight is None else weight
    rest = (name for name in frame.columns if name not in (source, target, directed) and frame[name].dtype != bool)
    if weight is None and (others := [name for name in rest if any(map(_may_be_weight, frame[name].dropna()[:1]))]):
        raise bad_input(f"say which of the columns {others} is the `weight`, or give weight='hops'")
    counts_hops = weight is None or (weight == "hops" and weight not in frame.columns)
    costs = np.ones(len(frame)) if counts_hops else _floats(_column(frame, weight), weight)

    index = {} if places is None else {node: number for number, node in enumerate(places.index.tolist())}
    if places is not None and len(index) < len(places):
        raise bad_input("the index of `nodes` has an id twice")
    ends = [[index.setdefault(node, len(index)) for node in _column(frame, end).tolist()] for end in (source, target)]
    name = "hops" if counts_hops else str(weight)
    edges = _only_open(list(index), _indexes(ends[0]), _indexes(ends[1]), costs, name, _two_way_rows(frame, directed))
    if places is not None:
        if len(index) > len(places):
            raise bad_input(f"the node {edges.nodes[len(places)]!r} is not in the index of `nodes`")
        _place(edges, {str(name).lower(): places[name] for name in places.columns}, getattr(places, "crs", None))
        if not edges.points.size:
            raise bad_input("`nodes` needs the columns lat and lon, or x and y, with a number in every row")
    return edges


def _arcs(graph: Any) -> list[tuple[Any, Any, dict[Any, Any]]]:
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


def _usual_attribute(attributes: list[dict[Any, Any]]) -> str:
    for name in _WEIGHTS:
        if any(name in data for data in attributes):
            return name
    numeric = (name for data in attributes for name, value in data.items() if _may_be_weight(value))
    if others := list(dict.fromkeys(numeric)):
        raise bad_input(f"say which of the attributes {others} is the `weight`, or give weight='hops'")
    return "hops"


def of_networkx(graph: Any, weight: Hashable) -> Edges:
    arcs, nodes = _arcs(graph), list(graph)
    if weight is None:
        weight = _usual_attribute([data for _, _, data in arcs])
    counts_hops = weight == "hops" and not any(weight in data for _, _, data in arcs)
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
    names = [name for name in ("lon", "lat", "x", "y") if all(name in data for data in places)]
    _place(edges, {name: [data[name] for data in places] for name in names}, crs)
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


def geojson_of_lines(frame: Any) -> str:
    if not hasattr(frame, "columns"):
        frame = frame.to_frame("geometry")
    # OSMnx's edges keep their ends in the index.
    is_keyed = any(name is not None and name not in frame.columns for name in frame.index.names)
    layer = frame.reset_index(drop=not is_keyed).to_geo_dict(drop_id=True)
    if frame.crs is None:
        warn_of(["the layer has no `crs`, so what can be degrees is taken for longitude and latitude"], depth=4)
    else:
        layer["crs"] = {"type": "name", "properties": {"name": "EPSG:4326" if frame.crs.is_geographic else "PROJCS"}}
    return json.dumps(layer, default=str)
