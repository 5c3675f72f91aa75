//! `--trace`: what a search did, as a DOT graph.

use std::collections::HashMap;
use std::fmt::{self, Debug, Display};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use oneloop::{Cost, Node, Observer, Problem, StateId};
use oneloop_files::{escape, write_atomically};

use crate::{Result, warn, words};

const MOST_NODES: usize = 2000;
const LONGEST_LABEL: usize = 80;

/// Which of a query's searches, and which of its states.
type Key = (usize, StateId);

/// The observer behind `--trace`. [`Job::tracer`](crate::Job::tracer) gives one for each search.
#[derive(Debug, Default)]
pub struct Tracer {
    trace: Option<Arc<Mutex<Trace>>>,
    drawn: HashMap<Key, usize>,
    cost_unit: f64,
}

#[derive(Debug, Default)]
struct Trace {
    visits: Vec<Visit>,
    links: Vec<Link>,
    expansions: usize,
    is_cut_off: bool,
}

#[derive(Debug)]
struct Visit {
    state: String,
    cost: f64,
    expanded_as: Option<usize>,
    /// The last link into it.
    link: Option<usize>,
}

#[derive(Debug)]
struct Link {
    from: usize,
    to: usize,
    action: String,
}

/// A route that a search has found to a state.
pub(crate) struct Arrival<'a> {
    key: Key,
    parent: Option<StateId>,
    cost: f64,
    state: &'a dyn Display,
    action: &'a dyn Display,
}

impl<'a> From<&oneloop_solve::Visit<'a>> for Arrival<'a> {
    fn from(visit: &oneloop_solve::Visit<'a>) -> Self {
        let oneloop_solve::Visit { search, id, parent, cost, state, action, .. } = *visit;
        Self { key: (search, id), parent, cost, state, action }
    }
}

fn label(name: &dyn Display) -> String {
    escape::terminal(&name.to_string()).chars().take(LONGEST_LABEL).collect()
}

fn debug(value: &impl Debug) -> String {
    format!("{value:?}")
}

impl Tracer {
    pub(crate) fn new(is_on: bool) -> Self {
        Self { trace: is_on.then(Arc::default), ..Self::default() }
    }

    /// A tracer that draws into the same graph, with state ids of its own.
    pub(crate) fn for_another_search(&self, cost_unit: f64) -> Self {
        Self { trace: self.trace.clone(), drawn: HashMap::new(), cost_unit }
    }

    pub(crate) fn is_on(&self) -> bool {
        self.trace.is_some()
    }

    #[cold]
    fn draw_node<P: Problem>(
        &mut self,
        node: &Node<'_, P>,
        is_new: bool,
        state: impl Fn(&P::State) -> String,
        action: impl Fn(&P::Action) -> String,
    ) {
        let arrival = Arrival {
            key: (0, node.id),
            parent: node.parent.map(|parent| parent.id),
            cost: node.cost.to_f64() / self.cost_unit,
            state: &state(node.state),
            action: &node.last_action().map(action).unwrap_or_default(),
        };
        self.draw(&arrival, is_new);
    }

    /// Draws the route, and before that its state if that is new.
    pub(crate) fn draw(&mut self, arrival: &Arrival<'_>, is_new: bool) {
        let Some(shared) = self.trace.clone() else { return };
        let Trace { visits, links, is_cut_off, .. } =
            &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
        if is_new && visits.len() == MOST_NODES {
            (*is_cut_off, self.trace) = (true, None);
            return;
        }
        if is_new {
            self.drawn.insert(arrival.key, visits.len());
            visits.push(Visit {
                state: label(arrival.state),
                cost: 0.0,
                expanded_as: None,
                link: None,
            });
        }
        let Some(&to) = self.drawn.get(&arrival.key) else { return };
        (visits[to].cost, visits[to].link) = (arrival.cost, None);
        if let Some(parent) = arrival.parent
            && let Some(&from) = self.drawn.get(&(arrival.key.0, parent))
        {
            visits[to].link = Some(links.len());
            links.push(Link { from, to, action: label(arrival.action) });
        }
    }

    #[cold]
    pub(crate) fn mark_expanded(&self, key: Key) {
        if let (Some(shared), Some(&index)) = (&self.trace, self.drawn.get(&key)) {
            let mut trace = shared.lock().unwrap_or_else(PoisonError::into_inner);
            trace.expansions += 1;
            trace.visits[index].expanded_as = Some(trace.expansions);
        }
    }

    pub(crate) fn write(&self, path: &Path) -> Result<()> {
        let Some(shared) = &self.trace else { return Ok(()) };
        let trace = shared.lock().unwrap_or_else(PoisonError::into_inner);
        if trace.visits.is_empty() {
            warn("the trace is empty: no search was needed, or this one does not report to it");
        }
        if trace.is_cut_off {
            warn(format_args!(
                "the trace shows the first {} only",
                words::counted(MOST_NODES, "node")
            ));
        }
        Ok(write_atomically(path, |out| write!(out, "{trace}"))?)
    }
}

impl<P: Problem<State: Debug, Action: Debug>> Observer<P> for Tracer {
    #[inline(always)]
    fn generate(&mut self, node: &Node<'_, P>) {
        if self.is_on() {
            self.draw_node(node, true, debug, debug);
        }
    }

    #[inline(always)]
    fn improve(&mut self, node: &Node<'_, P>) {
        if self.is_on() {
            self.draw_node(node, false, debug, debug);
        }
    }

    #[inline(always)]
    fn expand(&mut self, node: &Node<'_, P>) {
        if self.is_on() {
            self.mark_expanded((0, node.id));
        }
    }
}

/// A tracer with the domain's own names for states and actions.
pub(crate) struct Named<S, A> {
    pub(crate) tracer: Tracer,
    pub(crate) state: S,
    pub(crate) action: A,
}

impl<P: Problem, S: Fn(&P::State) -> String, A: Fn(&P::Action) -> String> Observer<P>
    for Named<S, A>
{
    #[inline(always)]
    fn generate(&mut self, node: &Node<'_, P>) {
        if self.tracer.is_on() {
            self.tracer.draw_node(node, true, &self.state, &self.action);
        }
    }

    #[inline(always)]
    fn improve(&mut self, node: &Node<'_, P>) {
        if self.tracer.is_on() {
            self.tracer.draw_node(node, false, &self.state, &self.action);
        }
    }

    #[inline(always)]
    fn expand(&mut self, node: &Node<'_, P>) {
        if self.tracer.is_on() {
            self.tracer.mark_expanded((0, node.id));
        }
    }
}

/// In DOT. What was never expanded, and a route that was replaced, are dashed.
impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"");
        let style = |is_solid| if is_solid { "" } else { " style=dashed" };
        writeln!(f, "digraph {{\n    rankdir=LR")?;
        for (index, Visit { state, cost, expanded_as, .. }) in self.visits.iter().enumerate() {
            let turn = expanded_as.map(|turn| format!(", expanded as no. {turn}"));
            let (state, cost, style) =
                (quoted(state), words::decimal(*cost), style(turn.is_some()));
            let label = format!("{state}\\lcost {cost}{}\\l", turn.unwrap_or_default());
            writeln!(f, "    {index} [ label = \"{label}\" shape=box{style} ]")?;
        }
        for (index, Link { from, to, action }) in self.links.iter().enumerate() {
            let style = style(self.visits[*to].link == Some(index));
            writeln!(f, "    {from} -> {to} [ label = \"{}\"{style} ]", quoted(action))?;
        }
        writeln!(f, "}}")
    }
}
