//! A graph from memory, and its roads for a map.

use itertools::Itertools;
use oneloop_files::Input;
use oneloop_route::Reader;

#[test]
fn files_in_memory_give_each_road_with_its_ends_cost_and_line() {
    let input = |name: &str, text: &str| Input::from_bytes(name, text.into());
    let table = ("from,to,cost\n1,2,4\n2,3,5\n", "id,x,y\n1,1000,0\n2,2000,0\n3,3000,0\n");
    let dimacs = ("p sp 3 2\na 1 2 4\na 2 3 5\n", "p aux sp co 3\nv 1 1 0\nv 2 2 0\nv 3 3 0\n");
    for (names, (edges, nodes)) in [(["a.csv", "nodes.csv"], table), (["a.gr", "a.co"], dimacs)] {
        let reader = Reader::new().with_nodes_input(input(names[1], nodes));
        let (graph, _) = reader.open_input(&input(names[0], edges)).unwrap();
        let id = |node| graph.id_and_label(node).unwrap()[0];
        let roads = graph.atlas_roads().sorted_by_key(|road| road.ends).collect_vec();
        let told =
            roads.iter().map(|road| format!("{}: {}", road.ends.map(id).join("-"), road.cost));
        assert_eq!(told.collect_vec(), ["1-2: 4", "2-3: 5"]);
        assert_eq!(roads[0].line[1], roads[1].line[0]);
        assert!(roads.iter().all(|road| road.line[0].x < road.line[1].x));
        assert_eq!(graph.id_and_label(3), None);
    }
}
