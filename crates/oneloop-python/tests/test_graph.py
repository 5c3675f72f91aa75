import copy
import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePath
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
import shapely

import oneloop
from oneloop import Graph


def least_costs(network):
    lengths = dict(nx.all_pairs_dijkstra_path_length(network, weight="km"))
    return np.array([[lengths[a].get(b, math.inf) for b in network] for a in network])


@pytest.fixture
def town(data):
    return Graph.read(data / "town.osm")


@pytest.fixture
def valley(data):
    return Graph.read(data / "valley.csv", weight="km")


@pytest.mark.parametrize("is_prepared", [False, True])
def test_every_question_agrees_with_networkx(network, is_prepared):
    graph, expected, nodes = Graph.from_networkx(network, "km", exact_ids=True), least_costs(network), list(network)
    if is_prepared:
        graph.prepare()
    assert (graph.is_prepared, graph.nodes) == (is_prepared, tuple(nodes))
    for source, row in zip(nodes, expected, strict=True):
        assert graph.costs_from(source).tolist() == row.tolist()
        assert dict(graph.reach(source, 4)) == {node: cost for node, cost in zip(nodes, row, strict=True) if cost <= 4}
        assert [near.cost for near in graph.nearest([source], nodes, 3)[0]] == sorted(row[row < math.inf])[:3]
        for target, cost in zip(nodes, row, strict=True):
            route = graph.route(source, target)
            if cost == math.inf:
                assert (bool(route), route.status, route.cost, route.path) == (False, "unsolvable", None, None)
            else:
                assert (route.cost, route.optimal, route.path[0], route.path[-1]) == (cost, True, source, target)
                assert nx.path_weight(network, route.path, "km") == cost
    assert np.array_equal(graph.matrix(nodes), expected)
    assert np.array_equal(graph.costs(nodes, nodes[::-1]), np.fliplr(expected).diagonal())


@pytest.mark.parametrize("is_prepared", [False, True])
def test_changes_give_a_new_graph_and_leave_the_old(network, is_prepared):
    graph, before = Graph.from_networkx(network, "km", exact_ids=True), least_costs(network)
    if is_prepared:
        graph.prepare(for_changes=True)
    closed, costly = [ends for ends in dict.fromkeys(network.edges()) if ends[0] != ends[1]][:2]
    changed = graph.with_changes(closed=[closed], costs={costly: 9})
    while network.has_edge(*closed) or network.has_edge(*costly):
        network.remove_edges_from([closed, costly])
    network.add_edge(*costly, km=9)
    assert np.array_equal(changed.matrix(network), least_costs(network))
    assert np.array_equal(graph.matrix(network), before)


def test_nodes_come_back_as_the_objects_that_went_in():
    nodes = [object() for _ in range(3)]
    graph = Graph.from_networkx(nx.path_graph(nodes))
    assert graph.route(nodes[0], nodes[2]).path == nodes
    assert graph.reach(nodes[0]).predecessors == {nodes[1]: nodes[0], nodes[2]: nodes[1]}
    assert graph.nearest(nodes[:1], nodes[1:])[0][0].target is nodes[1]


def test_ids_of_a_file_are_text_unless_typed(data):
    assert Graph.read(data / "town.osm").route(1, np.int64(3)).path == ["1", "2", "3"]
    assert Graph.read(data / "town.osm", node_type=int).route("Station", 3).path == [1, 2, 3]
    assert Graph.read(data / "town.osm", node_type=PurePath).route(1, 2).path == [PurePath("1"), PurePath("2")]


def test_a_point_is_a_pair_or_from_shapely(town):
    forms = [(47.0001, 8.0015), [47.0001, 8.0015], np.array([47.0001, 8.0015]), shapely.Point(8.0015, 47.0001)]
    assert {town.route(form, "Market").cost for form in forms} == {town.route("47.0001,8.0015", "Market").cost}
    assert town.snapped_m(forms[:1]) == pytest.approx([11.1], abs=0.1)


def test_a_matrix_has_the_measures_of_its_routes(town):
    route = town.route("Station", "Market")
    assert town.matrix(["Station"], ["Market"], "distance")[0, 0] == pytest.approx(route.distance_m, abs=0.1)
    assert town.costs(["Station"], ["Market"], "duration")[0] == pytest.approx(route.duration_s, abs=0.1)
    assert (town.matrix([], ["Market"]).shape, town.matrix(["Market"], []).shape) == ((0, 1), (1, 0))


def test_stops_other_routes_and_trips(valley):
    assert valley.route("Alder", "Elm", via=["Cove"]).path == ["Alder", "Cove", "Dale", "Elm"]
    assert [other.cost for other in valley.route("Alder", "Elm", k_shortest=3).alternatives] == [21, 26]
    trip = valley.trip(["Alder", "Elm", "Cove"])
    assert (trip.cost, trip.order[:3], trip.optimal) == (36, [0, 2, 1], True)


def test_an_area_is_avoided_in_any_form(town, data):
    flood = data / "town-flood.geojson"
    routes = [town.with_changes(avoid=area).route(1, 3) for area in (flood, shapely.from_geojson(flood.read_text()))]
    assert routes[0].status == routes[1].status
    assert routes[0].cost == routes[1].cost != town.route(1, 3).cost


def test_results_are_geojson_and_pictures(town):
    route, bands, reach = town.route(1, 9), town.isochrones(1, [60, 30]), town.reach(1, 60)
    line = shapely.geometry.shape(route.__geo_interface__)
    assert (line.coords[0], line.coords[-1]) == ((8.0, 47.0), (8.006, 47.004))
    wide, narrow = (shapely.geometry.shape(feature) for feature in bands.__geo_interface__["features"])
    assert wide.is_valid and wide.area > narrow.area and narrow.covers(shapely.Point(8.0, 47.0))
    assert {feature["geometry"]["type"] for feature in reach.__geo_interface__["features"]} == {"LineString", "Point"}
    for result in (route, bands, reach, town.reach(1), town.trip([1, 9, 5])):
        assert ElementTree.fromstring(result._repr_svg_()).tag.endswith("svg")
    assert ElementTree.fromstring(route.to_gpx()).tag.endswith("gpx")
    assert "Station Road" in route.directions[0]


def test_without_coordinates_nothing_is_drawn(valley):
    for result in (valley.route("Alder", "Elm"), valley.reach("Alder"), valley.isochrones("Alder", 9)):
        assert result._repr_svg_() is None
        assert not hasattr(result, "__geo_interface__")


def test_a_prepared_graph_is_saved_pickled_and_copied(network):
    graph, expected = Graph.from_networkx(network, "km", exact_ids=True), least_costs(network)
    with pytest.raises(TypeError, match="prepare"):
        pickle.dumps(graph)
    graph.save("graph.index")
    for other in (pickle.loads(pickle.dumps(graph)), copy.deepcopy(graph)):
        assert np.array_equal(other.matrix(network), expected)
    opened = Graph.read("graph.index")
    assert np.array_equal(opened.matrix(opened.nodes), expected)


def test_threads_share_a_graph():
    graph = Graph.from_networkx(nx.grid_2d_graph(30, 30))
    with ThreadPoolExecutor(4) as pool:
        costs = pool.map(lambda node: graph.route((0, 0), node).cost, graph.nodes)
        graph.prepare()
        assert list(costs) == [row + column for row, column in graph.nodes]


def test_a_bad_file_names_its_file_line_and_cause():
    Path("roads.csv").write_text("from,to,km\na,b,3\nb,c,-1\n")
    with pytest.raises(oneloop.InputError) as raised:
        Graph.read("roads.csv")
    for error in (raised.value, pickle.loads(pickle.dumps(raised.value))):
        assert (error.file, error.line, str(error)[:13]) == ("roads.csv", 3, "roads.csv:3: ")
        assert "-1" in error.cause and "roads.csv" not in error.cause
    with pytest.raises(FileNotFoundError) as missing:
        Graph.read("none.csv")
    assert missing.value.file == "none.csv"


@pytest.mark.parametrize("place", ["Statoin", 99, None, (8.0, 47.0), (math.nan, 8.0), (1, 2, 3), 10**40, 1.5, "\ud800"])
def test_a_bad_place_is_refused(town, place):
    with pytest.raises(oneloop.PlaceError):
        town.route("Market", place)


@pytest.mark.parametrize(
    "call",
    [
        lambda graph: graph.matrix("Alder"),
        lambda graph: graph.matrix(["Alder"], measure="fuel"),
        lambda graph: graph.matrix(["Alder"] * 20_000),
        lambda graph: graph.costs(["Alder"], []),
        lambda graph: graph.reach("Alder", math.nan),
        lambda graph: graph.reach("Alder", -1),
        lambda graph: graph.isochrones("Alder", []),
        lambda graph: graph.route("Alder", "Elm", strategy="fastest"),
        lambda graph: graph.route("Alder", "Elm", strategy="bfs", factor=2),
        lambda graph: graph.route("Alder", "Elm", time_limit=-1),
        lambda graph: graph.route("Alder", "Elm", alternatives=1, k_shortest=2),
        lambda graph: graph.trip([]),
        lambda graph: graph.with_changes(closed=[("Alder", "Elm")]),
        lambda graph: graph.with_changes(costs={("Alder", "Birch"): -1}),
        lambda graph: graph.save("no/such/folder/graph.index"),
    ],
)
def test_a_bad_argument_is_refused(valley, call):
    with pytest.raises(oneloop.InputError):
        call(valley)


def test_an_unknown_keyword_gets_a_hint(valley):
    with pytest.raises(TypeError, match="time_limit"):
        valley.route("Alder", "Elm", time_limt=1)
