//! Routes on New York, beside petgraph's Dijkstra and the hierarchies of `fast_paths`.

use std::fmt::Write;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use oneloop::{Limits, Signal};
use oneloop_benches::{Bench, binary, data, megabytes, report_folder, speedup};
use oneloop_route::{Graph, Method, Network, Place, Reader, Road, Router, Stop};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const DIJKSTRA_QUERIES: usize = 20;
const QUERIES: usize = 1000;
const FRESH_QUERIES: usize = 10_000;
const BATCH: usize = 20_000;
/// The tenfold graph is this many copies across and up, joined by this many roads at each border.
const COPIES: [usize; 2] = [5, 2];
const CROSSINGS: usize = 30;

type Pairs = Vec<(usize, usize)>;

/// Streets in blocks with some missing, and a faster road now and then, as DIMACS files.
fn generated() -> (PathBuf, PathBuf) {
    const SIDE: u32 = 300;
    let (rng, mut arcs, mut points) =
        (&mut ChaCha8Rng::seed_from_u64(1), String::new(), String::new());
    for (node, x, y) in (0..SIDE * SIDE).map(|node| (node + 1, node % SIDE, node / SIDE)) {
        writeln!(points, "v {node} {x} {y}").unwrap();
        for (next, along, across) in [(node + 1, x, y), (node + SIDE, y, x)] {
            if along + 1 < SIDE && (across % 4 == 0 || rng.random_bool(0.6)) {
                let cost = rng.random_range(500..1500) / (1 + across.trailing_zeros().min(5));
                writeln!(arcs, "a {node} {next} {cost}\na {next} {node} {cost}").unwrap();
            }
        }
    }
    let paths = (scratch("roads.gr"), scratch("roads.co"));
    std::fs::write(&paths.0, arcs).and(std::fs::write(&paths.1, points)).unwrap();
    paths
}

fn scratch(name: &str) -> PathBuf {
    let folder = report_folder().with_file_name("oneloop-scratch");
    std::fs::create_dir_all(&folder).unwrap();
    folder.join(name)
}

fn pairs(nodes: usize, count: usize) -> Pairs {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    (0..count).map(|_| (rng.random_range(0..nodes), rng.random_range(0..nodes))).collect()
}

fn stops(graph: &Graph, pairs: &Pairs) -> (Vec<Stop>, Vec<Stop>) {
    let stop = |node| graph.stop_at(node).unwrap();
    pairs.iter().map(|&(from, to)| (stop(from), stop(to))).unzip()
}

/// The cost of each pair, with its path built as far as the list of its nodes.
fn ask(graph: &Graph, method: Method, pairs: &Pairs) -> impl FnMut() -> Vec<Option<usize>> {
    let (mut router, (from, to)) = (Router::new(graph).with_method(method), stops(graph, pairs));
    move || {
        let cost = |(from, to)| {
            let route = router.route(from, to).unwrap()?;
            std::hint::black_box(route.nodes());
            Some(route.cost() as usize)
        };
        from.iter().zip(&to).map(cost).collect()
    }
}

/// The time of each side for one query, once their answers are seen to be equal.
fn agreed<T: PartialEq>(sides: Option<[(Duration, Vec<T>); 2]>) -> [Option<Duration>; 2] {
    let Some(sides) = sides else { return [None; 2] };
    assert!(sides[0].1 == sides[1].1, "the answers differ");
    sides.map(|(time, answers)| Some(time / answers.len() as u32))
}

fn compare(bench: &mut Bench, work: &str, peer: &str, times: [Option<Duration>; 2]) {
    let [ours, theirs] = times.map(Option::unwrap_or_default);
    let details = format!("{ours:.1?}; the peer {theirs:.1?}");
    bench.row(work, peer, speedup(times[0], times[1]), details);
}

fn dijkstra(bench: &mut Bench, network: &Network, graph: &Graph, place: &str) {
    let pairs = pairs(graph.node_count(), DIJKSTRA_QUERIES);
    let bare: DiGraph<(), u32> = network.graph.map(|_, _| (), |_, road| road.cost as u32);
    let by_peer = |&(from, to): &(usize, usize)| {
        let (from, to) = (NodeIndex::new(from), NodeIndex::new(to));
        let costs = petgraph::algo::dijkstra(&bare, from, Some(to), |edge| *edge.weight());
        costs.get(&to).map(|&cost| cost as usize)
    };
    let mut ours = ask(graph, Method::Dijkstra, &pairs);
    let timed =
        bench.in_turns("dijkstra", [&mut ours, &mut || pairs.iter().map(by_peer).collect()]);
    compare(bench, &format!("Dijkstra, {place}"), "petgraph `dijkstra`", agreed(timed));
}

/// The same roads with every cost divided by seven, which leaves no unit in common.
fn fractions(bench: &mut Bench, network: &Network, whole: &Graph, place: &str) {
    let mut divided = network.clone();
    divided.graph.edge_weights_mut().for_each(|road| road.cost /= 7.0);
    let (divided, pairs) = (divided.freeze().unwrap(), pairs(whole.node_count(), DIJKSTRA_QUERIES));
    let [mut on_divided, mut on_whole] =
        [&divided, whole].map(|graph| ask(graph, Method::Dijkstra, &pairs));
    let Some([(ours, sevenths), (peer, costs)]) =
        bench.in_turns("fractions", [&mut on_divided, &mut on_whole])
    else {
        return;
    };
    let mut both = sevenths.iter().flatten().zip(costs.iter().flatten());
    assert!(both.all(|(seventh, cost)| seventh.abs_diff(cost / 7) <= 1), "the answers differ");
    let times = [ours, peer].map(|time| Some(time / DIJKSTRA_QUERIES as u32));
    compare(bench, &format!("Dijkstra with fractional costs, {place}"), "whole costs", times);
}

/// Times work that is too long for criterion's ten samples.
fn once<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let began = Instant::now();
    let result = work();
    (began.elapsed(), result)
}

fn one_thread() -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap()
}

fn prepared(mut graph: Graph) -> Graph {
    graph.prepare(&Signal::new()).unwrap();
    graph
}

/// Compares queries and matrices, and gives the time that the peer took to prepare.
fn hierarchy(bench: &mut Bench, network: &Network, graph: &Graph, place: &str) -> Duration {
    let mut input = fast_paths::InputGraph::new();
    for edge in network.graph.edge_references() {
        input.add_edge(edge.source().index(), edge.target().index(), edge.weight().cost as usize);
    }
    input.freeze();
    let (preparing, fast) = once(|| fast_paths::prepare(&input));
    let mut calculator = fast_paths::create_calculator(&fast);
    let mut by_peer = |(from, to)| calculator.calc_path(&fast, from, to).map(|p| p.get_weight());

    // So many that none is still in a cache when it is asked again.
    let pairs = pairs(input.get_num_nodes(), FRESH_QUERIES);
    let mut ours = ask(graph, Method::Hierarchy, &pairs);
    let mut peer = || pairs.iter().copied().map(&mut by_peer).collect();
    let times = agreed(bench.in_turns("query", [&mut ours, &mut peer]));
    compare(bench, &format!("A route from an index, {place}"), "`fast_paths`", times);

    let pairs = pairs[..QUERIES].to_vec();
    let (from, to) = stops(graph, &pairs);
    let one_thread = one_thread();
    let fill = || one_thread.install(|| graph.matrix(&from, &to, &Limits::none()).unwrap());
    let matrix = bench.time("matrix", fill).map(|(time, rows)| {
        for (row, column) in (0..QUERIES).map(|row| (row, row * 7 % QUERIES)) {
            let cost = Some(rows[row][column]).filter(|cost| cost.is_finite());
            assert_eq!(cost.map(|cost| cost as usize), by_peer((pairs[row].0, pairs[column].1)));
        }
        time
    });
    if let Some(time) = matrix {
        bench.row_alone(&format!("A 1000 x 1000 matrix, {place}"), format!("{time:.1?}"));
    }
    preparing
}

fn opening(bench: &mut Bench, graph: &Graph, file: &Path, place: &str) {
    let index = scratch("roads.index");
    graph.save(&index).unwrap();
    let nodes = |graph: Graph| vec![graph.node_count()];
    let mut read = || nodes(Reader::new().read(file).unwrap().freeze().unwrap());
    let timed =
        bench.in_turns("open", [&mut || nodes(Graph::open_index(&index).unwrap()), &mut read]);
    let size = megabytes(index.metadata().unwrap().len() as usize);
    let work = format!("Opening an index of {size}, {place}");
    compare(bench, &work, "reading its DIMACS file", agreed(timed));
}

/// A whole process that answers a batch into a file, beside the library on the same fresh queries.
fn batch(bench: &mut Bench, network: &Network, graph: &Graph, place: &str) {
    let [index, queries, answers] = ["batch.index", "batch.tsv", "batch.json"].map(scratch);
    let pairs = pairs(graph.node_count(), BATCH);
    let id = |node| &network.graph[NodeIndex::new(node)].id;
    let mut table = "from\tto\n".to_owned();
    for &(from, to) in &pairs {
        writeln!(table, "{}\t{}", id(from), id(to)).unwrap();
    }
    std::fs::write(&queries, table).unwrap();
    graph.save(&index).unwrap();
    let opened = Graph::open_index(&index).unwrap();

    let mut command = Command::new(binary());
    command.args(["route", "solve"]).arg(&index).arg("--queries").arg(&queries);
    command.args(["--threads", "1", "--json"]);
    let mut process = || {
        assert!(command.stdout(File::create(&answers).unwrap()).status().unwrap().success());
        Vec::new()
    };
    let mut library = ask(&opened, Method::Hierarchy, &pairs);
    let mut sides = bench.in_turns("batch", [&mut process, &mut library]);
    if let Some([(_, costs), _]) = &mut sides {
        let cost = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["cost"].as_u64();
        let text = std::fs::read_to_string(&answers).unwrap();
        costs.extend(text.lines().map(|line| cost(line).map(|cost| cost as usize)));
    }
    let work = format!("The command on 20,000 pairs from an index, JSON to a file, {place}");
    compare(bench, &work, "the library's `Router`", agreed(sides));
}

/// The outermost node at each end of each of the strips that run along `axis`.
fn borders(network: &Network, axis: usize) -> Vec<[usize; 2]> {
    let points = network.graph.node_weights().enumerate();
    let mut points: Vec<_> = points.filter_map(|(n, p)| p.point.map(|p| ([p.x, p.y], n))).collect();
    points.sort_by(|a, b| a.0[1 - axis].total_cmp(&b.0[1 - axis]));
    let strips = points.chunks_mut(network.graph.node_count().div_ceil(CROSSINGS));
    let ends = |strip: &mut [([f64; 2], usize)]| {
        strip.sort_by(|a, b| a.0[axis].total_cmp(&b.0[axis]));
        [strip[0].1, strip[strip.len() - 1].1]
    };
    strips.map(ends).collect()
}

fn tenfold(network: &Network) -> Graph {
    let (nodes, mut large) = (network.graph.node_count(), Network::default());
    let copies = COPIES[0] * COPIES[1];
    (0..copies * nodes).for_each(|id| _ = large.graph.add_node(Place::new(id.to_string())));
    let mut join =
        |a, b, cost| large.graph.add_edge(NodeIndex::new(a), NodeIndex::new(b), Road::new(cost));
    let borders = [borders(network, 0), borders(network, 1)];
    for (copy, first) in (0..copies).map(|copy| (copy, copy * nodes)) {
        for edge in network.graph.edge_references() {
            join(first + edge.source().index(), first + edge.target().index(), edge.weight().cost);
        }
        for (axis, at, step) in [(0, copy % COPIES[0], 1), (1, copy / COPIES[0], COPIES[0])] {
            for [low, high] in borders[axis].iter().filter(|_| at + 1 < COPIES[axis]) {
                join(first + high, first + step * nodes + low, 1000.0);
                join(first + step * nodes + low, first + high, 1000.0);
            }
        }
    }
    large.freeze().unwrap()
}

fn growth(bench: &mut Bench, network: &Network, usual: Duration, memory: [Option<usize>; 2]) {
    let large = tenfold(network);
    let (time, large) = once(|| prepared(large));
    let few = pairs(large.node_count(), 5);
    assert_eq!(ask(&large, Method::Hierarchy, &few)(), ask(&large, Method::Dijkstra, &few)());
    let many = pairs(large.node_count(), QUERIES);
    let query = bench.time("tenfold/query", ask(&large, Method::Hierarchy, &many));
    let query = query.map(|(time, _)| time / QUERIES as u32).unwrap_or_default();
    let [small, big] = memory.map(|bytes| bytes.map_or_else(|| "?".to_owned(), megabytes));
    let details =
        format!("{time:.1?} and {big}, beside {usual:.1?} and {small}; a query {query:.1?}");
    let ratio = speedup(Some(time), Some(usual * 10));
    bench.row("`prepare`, ten copies joined", "ten times one copy", ratio, details);
}

fn main() {
    let mut bench = Bench::new("route");
    let real = data("route/USA-road-d.NY.gr.gz").zip(data("route/USA-road-d.NY.co.gz"));
    let place = if real.is_some() { "New York" } else { "generated roads" };
    let (file, points) = real.unwrap_or_else(generated);
    let network = Reader::new().with_nodes(points).read(&file).unwrap();
    let fresh = || network.freeze().unwrap();
    // Work outside criterion is left out unless the filter takes in the name of its group.
    let is_wanted = |group: &str| {
        let mut filters = std::env::args().skip(1).filter(|word| !word.starts_with('-')).peekable();
        filters.peek().is_none() || filters.any(|filter| group.contains(&filter))
    };
    let memory = is_wanted("route/tenfold").then(|| {
        let usual = bench.peak_memory("usual", || prepared(fresh()));
        [usual, bench.peak_memory("tenfold", || prepared(tenfold(&network)))]
    });

    dijkstra(&mut bench, &network, &fresh(), place);
    fractions(&mut bench, &network, &fresh(), place);
    let mut runs = [(); 3].map(|()| fresh()).map(|graph| once(|| prepared(graph)));
    runs.sort_by_key(|(time, _)| *time);
    let [_, (preparing, graph), _] = runs;
    if is_wanted("route/query") {
        let peer = hierarchy(&mut bench, &network, &graph, place);
        let (alone, _) = one_thread().install(|| once(|| prepared(fresh())));
        for (threads, ours) in [("one thread", alone), ("all cores", preparing)] {
            let work = format!("`prepare` on {threads}, {place}");
            compare(&mut bench, &work, "`fast_paths`, one thread", [ours, peer].map(Some));
        }
    }
    opening(&mut bench, &graph, &file, place);
    if is_wanted("route/batch") {
        batch(&mut bench, &network, &graph, place);
    }
    if let Some(memory) = memory {
        growth(&mut bench, &network, preparing, memory);
    }
    bench.finish();
}
