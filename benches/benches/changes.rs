//! Costs that change on New York, beside `RoutingKit`; and one source to all nodes, beside `SciPy`.
//! `ONELOOP_PYTHON` is a Python that has both. Everything runs on one thread.

use std::process::Command;
use std::time::{Duration, Instant};

use oneloop::{Limits, Signal};
use oneloop_benches::{Bench, data, report_folder, speedup, workspace};
use oneloop_route::{Change, Changes, Graph, Network, Reader, Router, Workspace};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

const ROWS: [(&str, &str); 5] = [
    ("Order and contract New York, with no costs", "RoutingKit"),
    ("Customise New York", "RoutingKit"),
    ("100 changed arcs", "RoutingKit"),
    ("A query on changed costs, cost only", "RoutingKit"),
    ("One source to all nodes of New York, from an index", "SciPy `dijkstra`"),
];

struct Work {
    network: Network,
    /// Each is some edges and their new costs.
    batches: Vec<Vec<(usize, u32)>>,
    pairs: Vec<[usize; 2]>,
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let began = Instant::now();
    let result = work();
    (began.elapsed(), result)
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

impl Work {
    fn random(network: Network) -> Self {
        let (rng, edges) = (&mut ChaCha8Rng::seed_from_u64(1), network.graph.raw_edges());
        let mut change = |_| {
            let edge = rng.random_range(0..edges.len());
            (edge, (edges[edge].weight.cost * rng.random_range(0.5..5.0)) as u32)
        };
        let batches = (0..21).map(|_| (0..100).map(&mut change).collect()).collect();
        let pairs = (0..10_000)
            .map(|_| [(); 2].map(|()| rng.random_range(0..network.graph.node_count())))
            .collect();
        Self { network, batches, pairs }
    }

    fn by_peers(&self, python: &str) -> Value {
        let (edges, places) =
            (self.network.graph.raw_edges(), || self.network.graph.node_weights());
        let work = json!({
            "tails": edges.iter().map(|edge| edge.source().index()).collect::<Value>(),
            "heads": edges.iter().map(|edge| edge.target().index()).collect::<Value>(),
            "costs": edges.iter().map(|edge| edge.weight.cost as u32).collect::<Value>(),
            "x": places().map(|place| place.point.unwrap().x).collect::<Value>(),
            "y": places().map(|place| place.point.unwrap().y).collect::<Value>(),
            "batches": self.batches,
            "pairs": self.pairs,
        });
        let file = report_folder().with_file_name("oneloop-changes.json");
        std::fs::write(&file, work.to_string()).unwrap();
        let output = Command::new(python)
            .arg(workspace().join("benches/peers/beside_routingkit.py"))
            .arg(file)
            .output()
            .unwrap();
        serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
    }

    fn changes(&self, batch: &[(usize, u32)]) -> Changes {
        let (graph, mut changes) = (&self.network.graph, Changes::new());
        for (edge, cost) in batch.iter().map(|&(edge, cost)| (&graph.raw_edges()[edge], cost)) {
            changes.between(
                &graph[edge.source()].id,
                &graph[edge.target()].id,
                Change::Cost(cost.into()),
            );
        }
        changes
    }

    /// The first four times of `ROWS`, and the cost of each pair.
    fn customised(&self) -> ([Duration; 4], Value) {
        let mut graph = self.network.freeze().unwrap();
        let (ordering, _) = timed(|| graph.prepare_for_changes(&Signal::new()).unwrap());
        let customising =
            median((0..5).map(|_| timed(|| graph.set_costs(|_, cost| cost).unwrap()).0).collect());
        let batches = self.batches.iter().map(|batch| self.changes(batch));
        let updating =
            median(batches.map(|changes| timed(|| graph.apply(&changes).unwrap()).0).collect());
        let (mut router, stop) = (Router::new(&graph), |node| graph.stop_at(node).unwrap());
        let cost = |&[from, to]: &[usize; 2]| {
            router.cost(&stop(from), &stop(to)).unwrap().map(|cost| cost as u64)
        };
        let (querying, costs) = timed(|| self.pairs.iter().map(cost).collect());
        ([ordering, customising, updating, querying / self.pairs.len() as u32], costs)
    }

    /// The time for one source, and for each source the sum of its costs.
    fn swept(&self, graph: &Graph) -> (Duration, Value) {
        let mut workspace = Workspace::default();
        let sweep = |&[from, _]: &[usize; 2]| {
            let (time, costs) = timed(|| {
                graph.costs_from(&graph.stop_at(from).unwrap(), &mut workspace, &Limits::none())
            });
            (time, costs.unwrap().iter().sum::<f64>())
        };
        let (times, totals): (_, Vec<_>) = self.pairs[..10].iter().map(sweep).unzip();
        (median(times), totals.into())
    }
}

fn main() {
    let files = data("route/USA-road-d.NY.gr.gz").zip(data("route/USA-road-d.NY.co.gz"));
    let (Some((arcs, points)), Ok(python)) = (files, std::env::var("ONELOOP_PYTHON")) else {
        return eprintln!("this needs New York in ONELOOP_DATA, and ONELOOP_PYTHON: skipped");
    };
    let work = Work::random(Reader::new().with_nodes(points).read(&arcs).unwrap());
    let mut contracted = work.network.freeze().unwrap();
    contracted.prepare(&Signal::new()).unwrap();
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let ((times, costs), (sweeping, totals)) =
        one_thread.install(|| (work.customised(), work.swept(&contracted)));
    let peers = work.by_peers(&python);
    assert!(peers["costs"] == costs && peers["totals"] == totals, "the answers differ");

    let mut bench = Bench::new("route-changes");
    for (at, (ours, (name, peer))) in times.into_iter().chain([sweeping]).zip(ROWS).enumerate() {
        let theirs = Duration::from_secs_f64(peers["seconds"][at].as_f64().unwrap());
        bench.row(
            name,
            peer,
            speedup(Some(ours), Some(theirs)),
            format!("{ours:.1?}; the peer {theirs:.1?}"),
        );
    }
    bench.finish();
}
