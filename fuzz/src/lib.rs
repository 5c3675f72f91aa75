//! What the targets share. Each gives a reader arbitrary bytes, and then uses what it accepted.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use oneloop::Limits;
use oneloop_files::Source;
use oneloop_route::{Graph, Router};
use oneloop_strips::{Planner, Task};
use tempfile::TempDir;

/// Enough for a search to use what was read.
pub const BRIEFLY: Limits<'static> = Limits::none().expansions(200).memory(16 << 20);

/// A small town, prepared.
pub static TOWN: LazyLock<Graph> = LazyLock::new(|| {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("../domains/route/tests/stored");
    Graph::open_index(&stored.join("town-v2.index")).unwrap()
});

/// Several files in one input, split at zero bytes.
#[must_use]
pub fn sources<const N: usize>(bytes: &[u8]) -> [Source; N] {
    let mut parts = bytes.splitn(N, |&byte| byte == 0).map(String::from_utf8_lossy);
    std::array::from_fn(|_| Source::new("input", parts.next().unwrap_or_default()))
}

/// A path for a reader that wants a file.
///
/// # Panics
/// If there is no temporary folder.
#[must_use]
pub fn scratch() -> PathBuf {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
    FOLDER.path().join("input")
}

/// Routes between a few nodes, and asks for all that a route can tell.
pub fn drive(graph: &Graph) {
    let nodes = [0, 1, graph.node_count() / 2, graph.node_count().saturating_sub(1)];
    let stops = nodes.into_iter().filter_map(|node| graph.stop_at(node));
    let stops: Vec<_> = stops.chain(graph.locate("47.0,8.0")).collect();
    let mut router = Router::new(graph).with_limits(BRIEFLY);
    for (from, to) in stops.iter().zip(stops.iter().rev()) {
        if let Ok(Some(route)) = router.route(from, to) {
            let _ = (route.ids(), route.streets(), route.line(), route.distance_m());
        }
    }
}

/// Plans, and holds any plan against the validator.
///
/// # Panics
/// If the planner's own plan is invalid.
pub fn plan(task: &Task) {
    if let Ok(planner) = Planner::new(task, &BRIEFLY)
        && let Ok(outcome) = planner.solve(&BRIEFLY)
        && let Some(plan) = outcome.solution()
    {
        task.validate(&plan.actions).unwrap();
    }
}
