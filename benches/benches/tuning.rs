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

type Timed = (Duration, Vec<Option<u32>>);

/// The costs of twenty seeded stacks.
fn on_stacks<const N: usize>(
    mut solve: impl FnMut([u8; N]) -> Option<u32>,
) -> impl FnMut() -> Vec<Option<u32>> {
    let (rng, mut stack) =
        (&mut ChaCha8Rng::seed_from_u64(1), std::array::from_fn(|size| size as u8));
    let stacks = [(); 20].map(|()| {
        stack.shuffle(rng);
        stack
    });
    move || stacks.map(&mut solve).to_vec()
}

fn gain(bench: &mut Bench, work: &str, peer: &str, after: &Timed, before: &Timed) {
    assert_eq!(after.1, before.1, "{work}");
    let ratio = speedup(Some(after.0), Some(before.0));
    bench.row(work, peer, ratio, format!("{:.1?} against {:.1?}", after.0, before.0));
}

fn with_an_estimate(bench: &mut Bench) -> Option<()> {
    let (tall, none) = (Pancakes::<TALL>, Limits::none());
    let mut scaffold = on_stacks::<TALL>(|stack| {
        let text = format!("stack = {:?}", stack.map(|size| size + 1));
        let (task, start) = Task::new(Source::new("", text).toml().unwrap()).unwrap();
        search(&task, start, AStar).unwrap().cost()
    });
    let mut array =
        on_stacks(|stack| search(&FiveMethods(Pancakes::<TALL>), stack, AStar).unwrap().cost());
    let mut successors = on_stacks(|stack| search(&tall, stack, AStar).unwrap().cost());
    let mut incremental = on_stacks(|stack| {
        let mut search =
            Search::new::<Pancakes<TALL>>(AStar).with_heuristic(Incremental::default());
        search.start(&tall, [stack]).unwrap();
        search.run(&tall, &none).unwrap().cost()
    });
    let mut in_place = on_stacks(|stack| Ida::in_place(&tall, stack).run(&none).unwrap().cost());
    let [scaffold, array, successors, incremental, in_place] = bench.in_turns(
        "with an estimate",
        [&mut scaffold, &mut array, &mut successors, &mut incremental, &mut in_place],
    )?;
    gain(bench, "18 pancakes, A*: an array for a state", "the scaffold", &array, &scaffold);
    gain(bench, "and `successors`", "the row above", &successors, &array);
    gain(bench, "and `heuristic_after`", "the row above", &incremental, &successors);
    gain(bench, "and IDA* with `InPlace`", "the row above", &in_place, &incremental);
    Some(())
}

fn without_one(bench: &mut Bench) -> Option<()> {
    let (short, none) = (Pancakes::<SHORT>, Limits::none());
    let mut blind = on_stacks(|stack| search(&short, stack, Dijkstra).unwrap().cost());
    let mut search = Search::from_parts(Dijkstra, Dense::default(), Buckets::default());
    let mut dense = on_stacks(|stack| {
        search.start(&short, [stack]).unwrap();
        search.run(&short, &none).unwrap().cost()
    });
    let mut search = Bidirectional::<HashedFor<Pancakes<SHORT>>, Buckets<u32, u32>>::default();
    let mut both_ends = on_stacks(|stack| {
        search.start(&short, [stack]).unwrap();
        search.run(&short, &none).unwrap().cost()
    });
    let [blind, dense, both_ends] =
        bench.in_turns("without one", [&mut blind, &mut dense, &mut both_ends])?;
    gain(bench, "8 pancakes, no estimate: `Reversible`", "Dijkstra, hashed", &both_ends, &blind);
    gain(bench, "8 pancakes, no estimate: `Indexed`", "Dijkstra, hashed", &dense, &blind);
    Some(())
}

fn main() {
    let mut bench = Bench::new("tuning");
    with_an_estimate(&mut bench);
    without_one(&mut bench);
    bench.finish();
}
