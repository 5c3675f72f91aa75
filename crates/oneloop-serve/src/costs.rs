//! The graph that answers, swapped whole when its costs change.

use std::sync::{Arc, Mutex, PoisonError, RwLock};

use oneloop_route::{Changes, Error, Graph};

/// One set of costs. A request keeps the one that it began with.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) graph: Arc<Graph>,
    /// How many changes came before it.
    pub(crate) version: u64,
}

pub(crate) struct Costs {
    current: RwLock<Snapshot>,
    /// The graph as it was opened. Whoever makes a change holds it, so that changes come one by one.
    original: Mutex<Arc<Graph>>,
}

impl Costs {
    pub(crate) fn new(graph: Graph) -> Self {
        let graph = Arc::new(graph);
        Self {
            original: Mutex::new(Arc::clone(&graph)),
            current: RwLock::new(Snapshot { graph, version: 0 }),
        }
    }

    pub(crate) fn current(&self) -> Snapshot {
        self.current.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Changes a copy of the present costs or of the original ones, and gives the new version and any warnings.
    pub(crate) fn change(
        &self,
        changes: &Changes,
        keeps_earlier: bool,
    ) -> Result<(u64, Vec<String>), Error> {
        let (original, before) =
            (self.original.lock().unwrap_or_else(PoisonError::into_inner), self.current());
        let mut graph = Graph::clone(if keeps_earlier { &before.graph } else { &original });
        let warnings = graph.apply(changes)?;
        graph.warm_up()?;
        let version = before.version + 1;
        *self.current.write().unwrap_or_else(PoisonError::into_inner) =
            Snapshot { graph: Arc::new(graph), version };
        Ok((version, warnings))
    }
}
