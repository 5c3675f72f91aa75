//! Runs the tuned problem in each way that `docs/adding-a-domain.md` shows. The guide's code is
//! made of excerpts, and a test holds each against the source that is compiled.

use oneloop::check::Checker;
use oneloop::frontier::Buckets;
use oneloop::heuristic::Incremental;
use oneloop::store::{Dense, HashedFor, Store};
use oneloop::{AStar, Bidirectional, Dijkstra, Error, Ida, Limits, Problem, Search, Tree};
use oneloop_files::Source;
use oneloop_solve::{
    Choice, Domain, Instance, Instances, OptIns, Options, Record, Recorder, Settings,
};

use crate::pancakes::Pancakes;

const STACK: [u8; 8] = [2, 6, 0, 7, 4, 1, 5, 3];

#[test]
fn every_excerpt_is_in_the_source() {
    let words = |text: &str| text.split_whitespace().collect::<String>();
    let source = words(concat!(
        include_str!("../../crates/oneloop-cli/template/src/problem.rs"),
        include_str!("../../crates/oneloop-cli/template/src/domain.rs"),
        include_str!("../../domains/sokoban/src/domain.rs"),
        include_str!("../../domains/sokoban/src/one_box.rs"),
        include_str!("../../domains/sokoban/src/problem.rs"),
        include_str!("pancakes.rs"),
        include_str!("guide.rs"),
    ));
    let guide = include_str!("../../docs/adding-a-domain.md");
    let excerpts: Vec<_> =
        guide.split("```").filter_map(|part| part.strip_prefix("rust")).collect();
    assert!(excerpts.len() > 5);
    for excerpt in excerpts {
        assert!(source.contains(&words(excerpt)), "{excerpt}");
    }
}

#[test]
fn the_checker_passes_every_opt_in() {
    let report = Checker::new(&Pancakes, STACK).in_place().reversible().indexed().run();
    assert!(report.is_sound(), "{report}");
}

#[test]
fn every_opt_in_keeps_the_least_cost() -> Result<(), Error> {
    let least = oneloop::search(&Pancakes, STACK, Dijkstra)?.cost();

    let mut search = Search::new::<Pancakes<8>>(AStar).with_heuristic(Incremental::default());
    search.start(&Pancakes, [STACK])?;
    let outcome = search.run(&Pancakes, &Limits::none())?;
    assert_eq!(outcome.cost(), least);

    let outcome = Ida::in_place(&Pancakes, STACK).run(&Limits::none())?;
    assert_eq!(outcome.cost(), least);

    let mut search = Bidirectional::<HashedFor<Pancakes<8>>, Buckets<u32, u32>>::default();
    search.start(&Pancakes, [STACK])?;
    let outcome = search.run(&Pancakes::<8>, &Limits::none())?;
    assert_eq!(outcome.cost(), least);

    let mut search = Search::from_parts(Dijkstra, Dense::default(), Buckets::default());
    search.start(&Pancakes, [STACK])?;
    assert_eq!(search.run(&Pancakes::<8>, &Limits::none())?.cost(), least);
    Ok(())
}

impl Domain for Pancakes<8> {
    fn read(_: &Source, _: &Settings) -> Instances {
        Ok(vec![Ok(Instance::new(Self, STACK))])
    }

    fn draw(&self, stack: &[u8; 8]) -> String {
        format!("{stack:?}")
    }

    fn name(&self, flip: &u8) -> String {
        format!("flip {flip}")
    }

    fn opt_ins() -> OptIns<Self, impl Store<Self> + Send> {
        OptIns::indexed().incremental().in_place().reversible().parallel()
    }
}

fn record(choice: Choice, observer: &mut dyn oneloop_solve::DynObserver) -> Record {
    let mut options = Options::from(choice);
    options.check = true;
    Instance::new(Pancakes, STACK).solve(&options, &Limits::none(), observer).unwrap().record
}

#[test]
fn each_opt_in_gives_its_strategy_and_all_hold_at_once() {
    let least = record(Choice::Dijkstra, &mut ());
    let own = Pancakes::opt_ins().own_strategies();
    assert_eq!(
        own,
        [Choice::LAYERS, Choice::BIDIRECTIONAL, Choice::PARALLEL_A_STAR, Choice::ANYTIME]
    );
    for choice in [Choice::AStar, Choice::Ida].into_iter().chain(own) {
        let found = record(choice, &mut ());
        assert_eq!((found.strategy, found.cost), (choice, least.cost));
        assert!(
            choice == Choice::LAYERS || found.statistics.expanded < least.statistics.expanded / 4,
            "{choice}"
        );
    }
    let in_place = Ida::in_place(&Pancakes, STACK).run(&Limits::none()).unwrap();
    assert_eq!(record(Choice::Ida, &mut ()).statistics, in_place.statistics());
}

#[test]
fn observing_changes_no_search() {
    for choice in
        Choice::CLASSIC.into_iter().chain([Choice::Auto, Choice::Ida, Choice::BIDIRECTIONAL])
    {
        let mut recorder = Recorder::default();
        assert_eq!(record(choice, &mut recorder).statistics, record(choice, &mut ()).statistics);
        assert!(recorder.replay().states.len() > 5, "{choice}");
    }
}

/// Three alike coins on a strip of eight places. A coin moves right, to any empty place.
struct Coins;

impl Problem for Coins {
    type State = [u8; 3];
    type Action = (u8, u8);
    type Cost = u32;

    fn is_goal(&self, coins: &[u8; 3]) -> bool {
        *coins == [5, 6, 7]
    }

    fn next_actions(&self, coins: &[u8; 3]) -> impl Iterator<Item = (u8, u8)> {
        let moves = coins.iter().flat_map(|&from| (from + 1..8).map(move |to| (from, to)));
        moves.filter(|(_, to)| !coins.contains(to))
    }

    fn apply_action(&self, coins: &[u8; 3], &(from, to): &(u8, u8)) -> [u8; 3] {
        let mut next = coins.map(|place| if place == from { to } else { place });
        next.sort_unstable();
        next
    }
}

#[test]
fn sorted_coins_give_one_state_for_each_set_of_places() -> Result<(), Error> {
    assert_eq!(Tree::grow(&Coins, [[0, 1, 2]], &Limits::none())?.iter().count(), 8 * 7 * 6 / 6);
    Ok(())
}
