//! A small explicit graph with every opt-in, and a plain oracle for it.

use oneloop::{Cost, InPlace, Indexed, Node, Observer, PathOf, Problem, Ranked, Reversible};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A vertex in a slice of words, so that every store can hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Vertex([u64; 2]);

pub fn vertex(index: usize) -> Vertex {
    Vertex([index as u64, 7])
}

impl Vertex {
    pub fn index(self) -> usize {
        self.0[0] as usize
    }
}

impl AsRef<[u64]> for Vertex {
    fn as_ref(&self) -> &[u64] {
        &self.0
    }
}

impl From<&[u64]> for Vertex {
    fn from(words: &[u64]) -> Self {
        Self(words.try_into().unwrap())
    }
}

#[derive(Clone, Debug)]
pub struct Graph<C = i64> {
    pub arcs: Vec<(usize, usize, C)>,
    pub goals: Vec<usize>,
    pub estimates: Vec<C>,
    pub admissible: bool,
}

impl<C: Cost> Graph<C> {
    pub fn new(arcs: &[(usize, usize, C)], goal: usize) -> Self {
        let size = arcs.iter().map(|arc| arc.0.max(arc.1)).fold(goal, usize::max) + 1;
        Self {
            arcs: arcs.to_vec(),
            goals: vec![goal],
            estimates: vec![C::ZERO; size],
            admissible: true,
        }
    }

    pub fn estimating(self, estimates: &[C]) -> Self {
        Self { estimates: estimates.to_vec(), ..self }
    }

    /// Asserts that the path follows the arcs and costs what it says.
    pub fn walk(&self, path: &PathOf<Self>) {
        assert_eq!(path.states.len(), path.actions.len() + 1);
        let mut cost = C::ZERO;
        for (ends, &arc) in path.states.windows(2).zip(&path.actions) {
            let (from, to, step) = self.arcs[arc];
            assert_eq!((ends[0].index(), ends[1].index()), (from, to));
            cost = cost.checked_add(step).unwrap();
        }
        assert_eq!(cost, path.cost);
    }
}

impl Graph {
    /// Zero-cost arcs, parallel arcs, loops, and admissible estimates that are seldom consistent.
    pub fn random(seed: u64, most_vertices: usize) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let size = rng.random_range(1..=most_vertices);
        let costliest = [1, 4, 100, 1 << 40][rng.random_range(0..4)];
        let arcs = (0..rng.random_range(0..=size * 3))
            .map(|_| {
                (
                    rng.random_range(0..size),
                    rng.random_range(0..size),
                    rng.random_range(0..=costliest),
                )
            })
            .collect();
        let goals = (0..rng.random_range(1..=2)).map(|_| rng.random_range(0..size)).collect();
        let mut graph = Self { arcs, goals, estimates: vec![0; size], admissible: true };
        let turned = graph.arcs.iter().map(|&(from, to, cost)| (to, from, cost)).collect();
        let to_go = Self { arcs: turned, ..graph.clone() }.bellman_ford(&graph.goals);
        graph.estimates =
            to_go.iter().map(|rest| rng.random_range(0..=rest.unwrap_or(50))).collect();
        graph
    }

    pub fn with_costs<C: Cost>(&self, convert: impl Fn(i64) -> C) -> Graph<C> {
        Graph {
            arcs: self.arcs.iter().map(|&(from, to, cost)| (from, to, convert(cost))).collect(),
            goals: self.goals.clone(),
            estimates: self.estimates.iter().map(|&estimate| convert(estimate)).collect(),
            admissible: self.admissible,
        }
    }

    pub fn bellman_ford(&self, starts: &[usize]) -> Vec<Option<i64>> {
        let mut costs = vec![None; self.estimates.len()];
        for &start in starts {
            costs[start] = Some(0);
        }
        for _ in 0..costs.len() {
            for &(from, to, step) in &self.arcs {
                if let Some(cost) = costs[from] {
                    costs[to] = Some(costs[to].unwrap_or(i64::MAX).min(cost + step));
                }
            }
        }
        costs
    }

    pub fn least_cost(&self, starts: &[usize]) -> Option<i64> {
        let costs = self.bellman_ford(starts);
        self.goals.iter().filter_map(|&goal| costs[goal]).min()
    }
}

impl<C: Cost> Problem for Graph<C> {
    type State = Vertex;
    type Action = usize;
    type Cost = C;

    fn is_goal(&self, state: &Vertex) -> bool {
        self.goals.contains(&state.index())
    }
    fn next_actions(&self, state: &Vertex) -> impl Iterator<Item = usize> {
        (0..self.arcs.len()).filter(|&arc| self.arcs[arc].0 == state.index())
    }
    fn apply_action(&self, _: &Vertex, &arc: &usize) -> Vertex {
        vertex(self.arcs[arc].1)
    }
    fn step_cost(&self, _: &Vertex, &arc: &usize) -> C {
        self.arcs[arc].2
    }
    fn heuristic(&self, state: &Vertex) -> C {
        self.estimates[state.index()]
    }
    fn heuristic_is_admissible(&self) -> bool {
        self.admissible
    }
    fn steps_cost_the_same(&self) -> bool {
        self.arcs.windows(2).all(|pair| pair[0].2 == pair[1].2)
    }
    fn heuristic_after(&self, state: &Vertex, &arc: &usize, estimate: C) -> Option<C> {
        assert_eq!(estimate, self.heuristic(state), "the parent's value is passed on");
        (arc % 3 > 0).then(|| self.estimates[self.arcs[arc].1])
    }
}

impl<C: Cost> Indexed for Graph<C> {
    fn state_count(&self) -> usize {
        self.estimates.len()
    }
    fn index_of(&self, state: &Vertex) -> usize {
        state.index()
    }
    fn state_at(&self, index: usize) -> Vertex {
        vertex(index)
    }
}

impl<C: Cost> InPlace for Graph<C> {
    fn apply(&self, state: &mut Vertex, &arc: &usize) {
        *state = vertex(self.arcs[arc].1);
    }
    fn undo(&self, state: &mut Vertex, &arc: &usize) {
        *state = vertex(self.arcs[arc].0);
    }
}

impl<C: Cost> Reversible for Graph<C> {
    fn goal_states(&self) -> impl Iterator<Item = Vertex> {
        self.goals.iter().map(|&goal| vertex(goal))
    }
    fn previous_actions(&self, state: &Vertex) -> impl Iterator<Item = usize> {
        (0..self.arcs.len()).filter(|&arc| self.arcs[arc].1 == state.index())
    }
    fn previous_state(&self, _: &Vertex, &arc: &usize) -> Vertex {
        vertex(self.arcs[arc].0)
    }
}

impl<C: Cost> Ranked for Graph<C> {
    fn rank(&self, state: &Vertex) -> u64 {
        state.index() as u64
    }
}

/// The vertices in the order of their expansion.
#[derive(Default)]
pub struct Expansions(pub Vec<usize>);

impl<C: Cost> Observer<Graph<C>> for Expansions {
    fn expand(&mut self, node: &Node<'_, Graph<C>>) {
        self.0.push(node.state.index());
    }
}

pub fn expansions<S: oneloop::Strategy<Graph>>(graph: &Graph, strategy: S) -> Vec<usize> {
    let mut heard = Expansions::default();
    let mut search = oneloop::Search::new::<Graph>(strategy).with_observer(&mut heard);
    search.start(graph, [vertex(0)]).unwrap();
    search.advance(graph, &oneloop::Limits::none()).unwrap();
    drop(search);
    heard.0
}

impl<C: Cost> oneloop::Lookup for Graph<C> {
    type Ticket = usize;

    fn ask(&self, state: &Vertex) -> usize {
        state.index()
    }
    fn fetch(&self, &index: &usize) {
        oneloop::prefetch(&raw const self.estimates[index]);
    }
    fn read(&self, &index: &usize) -> Option<C> {
        Some(self.estimates[index])
    }
}

impl oneloop::Selective for Graph {
    fn select(&self, state: &Vertex, _: Option<&usize>, so_far: i64, bound: i64) -> (u8, u8) {
        let steps = self.leaving(state.index());
        let fits =
            |&(_, to, cost): &(usize, usize, i64)| so_far + cost + self.estimates[to] <= bound;
        (
            steps.len() as u8,
            steps.iter().rev().fold(0, |bits, step| bits << 1 | u8::from(fits(step))),
        )
    }
    fn selected(&self, state: &Vertex, _: Option<&usize>, bit: usize) -> (usize, Vertex) {
        let (arc, to, _) = self.leaving(state.index())[bit];
        (arc, vertex(to))
    }
    fn bound_after(&self, bound: i64) -> i64 {
        bound + 1
    }
}

impl Graph {
    /// The arcs that leave a vertex: the number of each, its end and its cost.
    pub fn leaving(&self, from: usize) -> Vec<(usize, usize, i64)> {
        let all = self.arcs.iter().enumerate();
        all.filter(|(_, arc)| arc.0 == from).map(|(nth, arc)| (nth, arc.1, arc.2)).collect()
    }

    pub fn costs_to_go(&self) -> Vec<Option<i64>> {
        let arcs = self.arcs.iter().map(|&(from, to, cost)| (to, from, cost)).collect();
        Self { arcs, ..self.clone() }.bellman_ford(&self.goals)
    }
}
