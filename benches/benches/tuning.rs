//! What each step of `docs/adding-a-domain.md` gains, beside the step before it.

use std::time::Duration;

use oneloop::frontier::Buckets;
use oneloop::heuristic::Incremental;
use oneloop::store::{Dense, HashedFor};
use oneloop::{AStar, Bidirectional, Dijkstra, Ida, Limits, Problem, Search, search};
use oneloop_benches::{Bench, speedup};
use oneloop_examples::pancakes::Pancakes;
use oneloop_examples::scaffold::Task;
use oneloop_files::Source;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

const TALL: usize = 18;
const SHORT: usize = 8;

/// Hides a problem's short cuts.
struct FiveMethods<P>(P);

impl<P: Problem> Problem for FiveMethods<P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }
    fn next_actions(&self, state: &P::State) -> impl Iterator<Item = P::Action> {
        self.0.next_actions(state)
    }
    fn apply_action(&self, state: &P::State, action: &P::Action) -> P::State {
        self.0.apply_action(state, action)
    }
    fn heuristic(&self, state: &P::State) -> P::Cost {
        self.0.heuristic(state)
    }
}

type Timed = Option<(Duration, Vec<Option<u32>>)>;

/// Twenty seeded stacks.
fn time<const N: usize>(
    bench: &mut Bench,
    id: &str,
    mut solve: impl FnMut([u8; N]) -> Option<u32>,
) -> Timed {
    let (rng, mut stack) =
        (&mut ChaCha8Rng::seed_from_u64(1), std::array::from_fn(|size| size as u8));
    let stacks = [(); 20].map(|()| {
        stack.shuffle(rng);
        stack
    });
    bench.time(id, || stacks.map(&mut solve).to_vec())
}

fn gain(bench: &mut Bench, work: &str, peer: &str, after: &Timed, before: &Timed) {
    if let (Some((after, costs)), Some((before, expected))) = (after, before) {
        assert_eq!(costs, expected, "{work}");
        let ratio = speedup(Some(*after), Some(*before));
        bench.row(work, peer, ratio, None, format!("{after:.1?} against {before:.1?}"));
    }
}

fn main() {
    let (mut whole, none) = (Bench::new("tuning"), Limits::none());
    let bench = &mut whole;
    let scaffold = time::<TALL>(bench, "scaffold", |stack| {
        let text = format!("stack = {:?}", stack.map(|size| size + 1));
        let task: Task = Source::new("", text).toml().unwrap();
        search(&task, task.start().unwrap(), AStar).unwrap().cost()
    });
    let tall = Pancakes::<TALL>;
    let array = time(bench, "array", |stack| {
        search(&FiveMethods(Pancakes::<TALL>), stack, AStar).unwrap().cost()
    });
    let successors = time(bench, "successors", |stack| search(&tall, stack, AStar).unwrap().cost());
    let incremental = time(bench, "incremental", |stack| {
        let mut search =
            Search::new::<Pancakes<TALL>>(AStar).with_heuristic(Incremental::default());
        search.start(&tall, [stack]).unwrap();
        search.run(&tall, &none).unwrap().cost()
    });
    let in_place =
        time(bench, "in-place", |stack| Ida::in_place(&tall, stack).run(&none).unwrap().cost());
    gain(bench, "18 pancakes, A*: an array for a state", "the scaffold", &array, &scaffold);
    gain(bench, "and `successors`", "the row above", &successors, &array);
    gain(bench, "and `heuristic_after`", "the row above", &incremental, &successors);
    gain(bench, "and IDA* with `InPlace`", "the row above", &in_place, &incremental);

    let short = Pancakes::<SHORT>;
    let blind = time(bench, "dijkstra", |stack| search(&short, stack, Dijkstra).unwrap().cost());
    let mut search = Search::from_parts(Dijkstra, Dense::default(), Buckets::default());
    let dense = time(bench, "dense", |stack| {
        search.start(&short, [stack]).unwrap();
        search.run(&short, &none).unwrap().cost()
    });
    let mut search = Bidirectional::<HashedFor<Pancakes<SHORT>>, Buckets<u32, u32>>::default();
    let both_ends = time(bench, "bidirectional", |stack| {
        search.start(&short, [stack]).unwrap();
        search.run(&short, &none).unwrap().cost()
    });
    gain(bench, "8 pancakes, no estimate: `Reversible`", "Dijkstra, hashed", &both_ends, &blind);
    gain(bench, "8 pancakes, no estimate: `Indexed`", "Dijkstra, hashed", &dense, &blind);
    whole.finish();
}
