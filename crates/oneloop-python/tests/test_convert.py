import math
import pickle
from datetime import timedelta
from decimal import Decimal

import geopandas
import networkx as nx
import numpy as np
import osmnx
import pandas as pd
import pytest
import scipy.sparse
import shapely

import oneloop
from oneloop import Graph


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "lil"])
def test_a_sparse_matrix_agrees_with_scipy(layout, directed):
    matrix = scipy.sparse.random_array((40, 40), density=0.06, rng=np.random.default_rng(1)).tocsr()
    matrix.data[:5] = 0
    graph = Graph.from_scipy(matrix.asformat(layout), directed=directed)
    assert np.allclose(graph.matrix(range(40)), scipy.sparse.csgraph.dijkstra(matrix, directed=directed))


def test_in_a_dense_matrix_zero_is_no_edge():
    graph = Graph.from_scipy([[0, 2, 0], [0, math.inf, 3], [0, 0, 0]])
    assert not Graph.from_scipy([[0, math.nan], [1, 0]]).route(0, 1)
    assert graph.matrix([0, 2], [0, 2]).tolist() == [[0, 5], [math.inf, 0]]


@pytest.mark.parametrize("gap", [math.inf, -1])
def test_where_gaps_are_marked_zero_is_a_cost(gap):
    graph = Graph.from_scipy([[0, 0, gap], [gap, 0, 3], [gap, gap, 0]])
    assert graph.matrix([0, 2], [0, 2]).tolist() == [[0, 3], [math.inf, 0]]


def test_a_number_that_may_stand_for_infinity_is_asked_about():
    matrix = [[0, 9999], [4, 0]]
    with pytest.raises(oneloop.InputError, match="no_edge"):
        Graph.from_scipy(matrix)
    assert not Graph.from_scipy(matrix, no_edge=9999).route(0, 1)
    assert Graph.from_scipy(matrix, no_edge=0).route(0, 1).cost == 9999


def test_columns_and_attributes_close_and_direct_edges():
    rows = [("a", "b", 1, "closed", 0), ("a", "c", 2, None, 1), ("b", "c", 3, "open", 0)]
    edges = pd.DataFrame(rows, columns=["city1", "city2", "Weight", "Status", "One_Way"])
    network = nx.from_pandas_edgelist(edges, "city1", "city2", True, nx.DiGraph)
    for make, source in ((Graph.from_pandas, edges), (Graph.from_networkx, network)):
        assert make(source).matrix(["a", "b"]).tolist() == [[0, 5], [math.inf, 0]]
        assert make(source, ignore_column="Status").route("b", "a").cost == 1


def test_a_frame_that_does_not_say_its_direction_is_asked():
    edges = pd.DataFrame({"u": [1], "v": [2]})
    with pytest.raises(oneloop.InputError, match="directed=True or directed=False") as refusal:
        Graph.from_pandas(edges)
    assert [setting.value for setting in refusal.value.settings] == [True, False]
    assert Graph.from_pandas(edges, directed=False).route(2, 1).cost == 1
    assert not Graph.from_pandas(edges.set_axis(["from", "to"], axis=1)).route(2, 1)


@pytest.mark.parametrize("twins", [("Bern", "bern"), (2, "2"), ("2", "2.0")])
def test_ids_that_look_alike_are_asked_about(twins):
    edges = pd.DataFrame([("a", twins[0]), (twins[1], "b")], columns=["source", "target"])
    for make, source in ((Graph.from_pandas, edges), (Graph.from_networkx, nx.from_pandas_edgelist(edges))):
        with pytest.raises(oneloop.InputError, match="exact_ids=True"):
            make(source)
        assert len(make(source, exact_ids=True)) == 4


def test_a_mask_says_which_entries_are_edges_and_which_cells_are_walls():
    matrix = np.ma.masked_array([[0, 5, 1], [0, 0, 0], [0, 0, 0.0]], mask=[[1, 0, 1], [1, 1, 0], [1, 1, 1]])
    assert Graph.from_scipy(matrix).costs_from(0).tolist() == [0, 5, 5]
    assert oneloop.Grid(np.ma.masked_array([[1, 1, 1]], mask=[[0, 1, 0]])).route((0, 0), (0, 2)).status == "unsolvable"


def test_a_labelled_matrix_keeps_its_labels():
    frame = pd.DataFrame([[0, 1, 0], [0, 0, 0], [0, 10, 0]], index=[2, 1, 0], columns=[2, 1, 0])
    assert Graph.from_scipy(frame).route(2, 1).cost == 1


@pytest.mark.parametrize("amount", [Decimal, str, lambda seconds: timedelta(seconds=seconds)])
def test_weights_of_any_type_are_asked_about_and_used(amount):
    edges = pd.DataFrame({"from": list("aac"), "to": list("bcb"), "hops": [amount(n) for n in (90, 10, 20)]})
    network = nx.from_pandas_edgelist(edges, "from", "to", ["hops"])
    for make, source in ((Graph.from_pandas, edges), (Graph.from_networkx, network)):
        assert make(source, weight="hops").route("a", "b").cost == 30
        with pytest.raises(oneloop.InputError, match="`weight`"):
            make(source)


@pytest.mark.parametrize("odd", ["007", "seven"])
def test_a_node_type_that_would_lose_an_id_is_refused(tmp_path, odd):
    (tmp_path / "roads.csv").write_text(f"from,to,cost\n{odd},8,1\n7,8,50\n")
    with pytest.raises(oneloop.InputError, match=odd):
        Graph.read(tmp_path / "roads.csv", node_type=int)


def test_a_layer_with_no_system_is_asked_about():
    lines = geopandas.GeoSeries([shapely.LineString([(0.5, 0), (3.5, 4)])])
    with pytest.raises(oneloop.InputError, match="crs="):
        Graph.from_geopandas(lines)
    assert Graph.from_geopandas(lines, crs="plane").route((0.5, 0), (3.5, 4)).cost == 5


def test_a_far_point_is_moved_only_on_request(data):
    graph = Graph.read(data / "valley.geojson")
    with pytest.raises(oneloop.PlaceError, match="snap_within="):
        graph.snapped_m([(47.2, 8.2)])
    graph = pickle.loads(pickle.dumps(Graph.read(data / "valley.geojson", snap_within=50_000).prepare()))
    assert graph.snapped_m([(47.2, 8.2)])[0] > 1000


def test_an_edge_list_agrees_with_its_graph(network):
    network.remove_nodes_from(list(nx.isolates(network)))
    edges = pd.DataFrame(list(network.edges(data="km")), columns=["From", "To", "km"])
    graph = Graph.from_pandas(edges, weight="km", directed=network.is_directed(), exact_ids=True)
    assert np.array_equal(graph.matrix(network), Graph.from_networkx(network, "km", exact_ids=True).matrix(network))


def test_an_edge_list_has_one_way_rows_and_points(data):
    edges, nodes = pd.read_csv(data / "valley.csv"), pd.read_csv(data / "valley-nodes.csv", index_col="id")
    edges["directed"] = edges["directed"] == "yes"
    graph = Graph.from_pandas(edges, weight="km", directed="directed", nodes=nodes)
    assert graph.route((47.04, 8.17), "Dale").path == ["Elm", "Birch", "Dale"]
    assert graph.matrix(nodes).tolist() == Graph.read(data / "valley.csv", weight="km").matrix(nodes.index).tolist()


@pytest.mark.parametrize("crs", [4326, 2056, 3857])
def test_lines_are_joined_in_any_system(data, crs):
    layer = geopandas.read_file(data / "valley.geojson").to_crs(crs)
    lines, towns = layer[layer.geom_type == "LineString"], layer[layer.geom_type == "Point"]
    expected = Graph.read(data / "valley.csv", weight="km").matrix(towns["name"])
    assert np.allclose(Graph.from_geopandas(lines, "km").matrix(towns), expected)
    length = Graph.from_geopandas(lines.geometry).route(*towns.geometry[:2]).cost
    assert length == pytest.approx(lines.to_crs(2056).length[0], rel=0.005)


@pytest.mark.parametrize("is_projected", [False, True])
def test_osmnx_brings_lengths_times_and_bends(data, is_projected):
    streets = osmnx.add_edge_travel_times(osmnx.add_edge_speeds(osmnx.graph_from_xml(data / "town.osm")))
    for _, place in streets.nodes(data=True):
        place.update(lon=place["x"], lat=place["y"])
    streets = osmnx.project_graph(streets) if is_projected else streets
    graph = Graph.from_networkx(streets, "travel_time")
    route = graph.route(2, 6)
    legs = osmnx.routing.route_to_gdf(streets, nx.shortest_path(streets, 2, 6, "travel_time"), weight="travel_time")
    assert (route.cost, route.distance_m) == pytest.approx((legs["travel_time"].sum(), legs["length"].sum()), abs=0.1)
    line = shapely.geometry.shape(route.__geo_interface__)
    assert line.hausdorff_distance(legs.to_crs(4326).union_all()) < 1e-6
    assert graph.route(shapely.Point(legs.geometry.iloc[0].coords[0]), 6).cost == pytest.approx(route.cost, abs=0.01)


def test_a_graph_with_no_nodes_has_no_places():
    graph = Graph.from_networkx(nx.Graph())
    assert (len(graph), graph.prepare().matrix([]).shape) == (0, (0, 0))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Graph.from_scipy([[0, 1, 2]]), "square"),
        (lambda: Graph.from_scipy(pd.DataFrame(np.eye(2), index=[1, 0])), "same in its columns"),
        (lambda: Graph.from_pandas(pd.DataFrame({"u": [1], "v": [2], "time": [pd.Timestamp(2026, 1, 1)]})), "dates"),
        (lambda: Graph.from_scipy([[0, math.nan], [0, 0]]), "beside NaN"),
        (lambda: Graph.from_scipy([[0, -2], [0, 0]]), "-2"),
        (lambda: Graph.from_networkx(nx.Graph([(1, 2, {"oneway": True})])), "ignore_column"),
        (lambda: Graph.from_networkx(nx.Graph([(1, 2, {"km": 1}), (2, 3, {})]), "km"), "from 2 to 3 has no 'km'"),
        (lambda: Graph.from_networkx(nx.Graph([(1, 2, {"km": "far"})]), "km"), "not all numbers"),
        (lambda: Graph.from_networkx(nx.Graph([(1, 2, {"km": 5})])), "km"),
        (lambda: Graph.from_pandas(pd.DataFrame({"p": [1], "q": [2]})), "`source`"),
        (lambda: Graph.from_pandas(pd.DataFrame({"u": [1], "v": [2], "km": [3]})), "`weight`"),
        (lambda: Graph.from_pandas(pd.DataFrame({"u": [1], "v": [2], "cost": [None]})), "row 0"),
        (lambda: Graph.from_pandas(pd.DataFrame({"u": [1], "v": [2], "oneway": ["up"]})), "no known direction"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused(make, cause):
    with pytest.raises(oneloop.InputError, match=cause):
        make()
