//! A domain's opt-ins, alone and together.
#![cfg(feature = "threads")]

mod dials;
mod pancakes;

use oneloop::check::Checker;
use oneloop::store::Store;
use oneloop::{Ida, Limits};
use oneloop_files::Source;
use oneloop_solve::{
    Choice, Domain, Instance, Instances, OptIns, Options, Record, Recorder, Settings,
};

use pancakes::Pancakes;

const STACK: [u8; 8] = [2, 6, 0, 7, 4, 1, 5, 3];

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

#[test]
fn the_checker_passes_every_opt_in() {
    let (problem, start) = (Pancakes, STACK);
    let report = Checker::new(&problem, start).in_place().reversible().indexed().run();
    assert!(report.is_sound(), "{report}");
}

fn record(choice: Choice, observer: &mut dyn oneloop_solve::DynObserver) -> Record {
    let mut options = Options::from(choice);
    options.check = true;
    Instance::new(Pancakes, STACK).solve(&options, &Limits::none(), observer).unwrap().record
}

#[test]
fn each_opt_in_gives_its_strategy_and_all_hold_at_once() {
    let least = record(Choice::Dijkstra, &mut ());
    let own = Pancakes::<8>::opt_ins().own_strategies();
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

impl Domain for Pancakes<7> {
    fn read(_: &Source, _: &Settings) -> Instances {
        Ok(Vec::new())
    }

    fn draw(&self, stack: &[u8; 7]) -> String {
        format!("{stack:?}")
    }

    fn name(&self, flip: &u8) -> String {
        format!("flip {flip}")
    }

    fn opt_ins() -> OptIns<Self, impl Store<Self> + Send> {
        OptIns::hashed().lookup()
    }
}

#[test]
fn look_ups_in_flight_give_the_least_cost_and_are_checked() {
    let (stack, mut options) = ([2, 6, 0, 4, 1, 5, 3], Options::from(Choice::Ida));
    options.check = true;
    let found = Instance::new(Pancakes, stack).solve(&options, &Limits::none(), &mut ()).unwrap();
    let least = oneloop::search(&Pancakes, stack, oneloop::Dijkstra).unwrap().cost().unwrap();
    assert_eq!((found.record.steps, found.record.optimal), (Some(least as usize), true));
    assert!(found.record.check.unwrap().is_sound());
}
