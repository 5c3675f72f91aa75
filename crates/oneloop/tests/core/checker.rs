//! Each fault is planted in a small problem, and must be found under its own name.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use oneloop::check::{Checker, Fault, Report};
use oneloop::{InPlace, Indexed, Node, Problem, Ranked, Reversible, Successors};

use crate::graph::{Graph, vertex};

const END: i32 = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Planted {
    Nothing,
    Overshoot,
    DeclaredOvershoot,
    Dip,
    EstimateAtGoal,
    NegativeEstimate,
    NegativeStep,
    FalseUniformity,
    HashOfHistory,
    Fickle,
    IllegalSuccessor,
    CheapSuccessor,
    MissingSuccessor,
    WrongUpdate,
    SharedIndex,
    IndexPastTheEnd,
    WrongApply,
    WrongUndo,
    IllegalActionAfter,
    MissingActionAfter,
    WrongGoalState,
    IllegalPrevious,
    MissingPrevious,
    MissingPredecessor,
    FlatRank,
}

#[derive(Clone, Copy, Debug)]
struct Count {
    value: i32,
    /// No part of equality.
    history: i32,
}

impl PartialEq for Count {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Eq for Count {}

impl Hash for Count {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.value, self.history).hash(state);
    }
}

fn count(value: i32) -> Count {
    Count { value, history: 0 }
}

/// Counts up to `END`. Adding one costs two, and adding three costs three.
struct Counting(Planted, Cell<usize>);

impl Counting {
    fn has(&self, planted: Planted) -> bool {
        self.0 == planted
    }

    fn one_if(&self, planted: Planted) -> i32 {
        self.has(planted).into()
    }
}

impl Problem for Counting {
    type State = Count;
    type Action = i32;
    type Cost = i32;

    fn is_goal(&self, n: &Count) -> bool {
        n.value == END
    }

    fn next_actions(&self, n: &Count) -> impl Iterator<Item = i32> {
        self.1.set(self.1.get() + 1);
        let is_turned = self.has(Planted::Fickle) && self.1.get().is_multiple_of(2);
        (if is_turned { [3, 1] } else { [1, 3] }).into_iter().filter(|add| n.value + add <= END)
    }

    fn apply_action(&self, n: &Count, add: &i32) -> Count {
        Count { value: n.value + add, history: add * self.one_if(Planted::HashOfHistory) }
    }

    fn step_cost(&self, n: &Count, add: &i32) -> i32 {
        if self.has(Planted::NegativeStep) && n.value == 5 { -1 } else { (*add).max(2) }
    }

    fn heuristic(&self, n: &Count) -> i32 {
        match (self.0, END - n.value) {
            (Planted::Overshoot | Planted::DeclaredOvershoot, rest) => 2 * rest,
            (Planted::Dip, 6) | (Planted::NegativeStep, _) => 0,
            (Planted::EstimateAtGoal, 0) => 1,
            (Planted::NegativeEstimate, 0) => -1,
            (_, rest) => rest,
        }
    }

    fn heuristic_is_admissible(&self) -> bool {
        !self.has(Planted::DeclaredOvershoot)
    }

    fn steps_cost_the_same(&self) -> bool {
        self.has(Planted::FalseUniformity)
    }

    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        let (n, extra) = (node.state, self.has(Planted::IllegalSuccessor).then_some(2));
        for add in self.next_actions(n).chain(extra) {
            let cost = self.step_cost(n, &add) - self.one_if(Planted::CheapSuccessor);
            if !(self.has(Planted::MissingSuccessor) && add == 3) {
                out.emit(add, &self.apply_action(n, &add), cost);
            }
        }
    }

    fn heuristic_after(&self, n: &Count, add: &i32, _: i32) -> Option<i32> {
        Some(self.heuristic(&self.apply_action(n, add)) + self.one_if(Planted::WrongUpdate))
    }
}

impl Indexed for Counting {
    fn state_count(&self) -> usize {
        (END + 1 - self.one_if(Planted::IndexPastTheEnd)) as usize
    }

    fn index_of(&self, n: &Count) -> usize {
        (n.value & !self.one_if(Planted::SharedIndex)) as usize
    }

    fn state_at(&self, index: usize) -> Count {
        count(index as i32)
    }
}

impl InPlace for Counting {
    fn apply(&self, n: &mut Count, add: &i32) {
        n.value += add + self.one_if(Planted::WrongApply);
    }

    fn undo(&self, n: &mut Count, add: &i32) {
        n.value -= add + self.one_if(Planted::WrongUndo);
    }

    fn actions_after(&self, n: &Count, last: Option<&i32>) -> impl Iterator<Item = i32> {
        let banned = last.copied().filter(|&add| add == 3 && self.has(Planted::MissingActionAfter));
        let extra = self.has(Planted::IllegalActionAfter).then_some(2);
        self.next_actions(n).filter(move |&add| Some(add) != banned).chain(extra)
    }
}

impl Reversible for Counting {
    fn goal_states(&self) -> impl Iterator<Item = Count> {
        [count(END - self.one_if(Planted::WrongGoalState))].into_iter()
    }

    fn previous_actions(&self, n: &Count) -> impl Iterator<Item = i32> {
        let adds: &[i32] = match self.0 {
            Planted::IllegalPrevious => &[1, 2, 3],
            Planted::MissingPrevious => &[1],
            _ => &[1, 3],
        };
        adds.iter().copied().filter(|add| n.value >= *add)
    }

    fn previous_state(&self, n: &Count, add: &i32) -> Count {
        count(n.value - add)
    }

    fn predecessors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        let is_kept = |add: &i32| *add == 1 || !self.has(Planted::MissingPredecessor);
        for add in self.previous_actions(node.state).filter(is_kept) {
            let before = self.previous_state(node.state, &add);
            out.emit(add, &before, self.step_cost(&before, &add));
        }
    }
}

impl Ranked for Counting {
    fn rank(&self, n: &Count) -> u64 {
        (n.value >> self.one_if(Planted::FlatRank)) as u64
    }
}

fn check(planted: Planted, is_ranked: bool) -> Report {
    let problem = Counting(planted, Cell::new(0));
    let checker = Checker::new(&problem, count(0)).indexed();
    if is_ranked { checker.ranked().run() } else { checker.in_place().reversible().run() }
}

fn faults(report: &Report) -> Vec<Fault> {
    report.findings.iter().map(|finding| finding.fault).collect()
}

#[test]
fn each_planted_fault_is_found_and_no_other() {
    let cases: [(Planted, &[Fault]); _] = [
        (Planted::Nothing, &[]),
        (Planted::DeclaredOvershoot, &[]),
        (Planted::Overshoot, &[Fault::Overshoot, Fault::Inconsistent]),
        (Planted::Dip, &[Fault::Inconsistent]),
        (Planted::EstimateAtGoal, &[Fault::EstimateAtGoal]),
        (Planted::NegativeEstimate, &[Fault::InvalidEstimate, Fault::Inconsistent]),
        (Planted::NegativeStep, &[Fault::NegativeStep]),
        (Planted::FalseUniformity, &[Fault::UnequalSteps]),
        (Planted::HashOfHistory, &[Fault::Hash]),
        (Planted::Fickle, &[Fault::Varying]),
        (Planted::IllegalSuccessor, &[Fault::Successors]),
        (Planted::CheapSuccessor, &[Fault::Successors]),
        (Planted::MissingSuccessor, &[Fault::Successors]),
        (Planted::WrongUpdate, &[Fault::HeuristicUpdate]),
        (Planted::SharedIndex, &[Fault::Indexed]),
        (Planted::IndexPastTheEnd, &[Fault::Indexed]),
        (Planted::WrongApply, &[Fault::InPlace]),
        (Planted::WrongUndo, &[Fault::InPlace]),
        (Planted::IllegalActionAfter, &[Fault::InPlace]),
        (Planted::MissingActionAfter, &[Fault::InPlace]),
        (Planted::WrongGoalState, &[Fault::Reversible]),
        (Planted::IllegalPrevious, &[Fault::Reversible]),
        (Planted::MissingPrevious, &[Fault::Reversible]),
        (Planted::MissingPredecessor, &[Fault::Reversible]),
    ];
    for (planted, expected) in cases {
        let report = check(planted, false);
        assert_eq!(faults(&report), expected, "{planted:?}: {report}");
    }
}

#[test]
fn a_ranked_problem_may_have_negative_steps_but_must_raise_its_rank() {
    assert_eq!(faults(&check(Planted::NegativeStep, true)), []);
    assert_eq!(faults(&check(Planted::FlatRank, true)), [Fault::Ranked]);
    assert_eq!(faults(&check(Planted::MissingSuccessor, true)), [Fault::Successors]);
}

#[test]
fn a_report_names_a_state_and_says_what_it_covered() {
    let report = check(Planted::EstimateAtGoal, false);
    assert!(report.findings[0].state.contains("value: 12"), "{report}");
    assert_eq!((report.states, report.steps, report.is_whole_space), (13, 22, true));
    assert!(report.to_string().starts_with("checked the whole space (states: 13, steps: 22"));

    let problem = Counting(Planted::Nothing, Cell::new(0));
    let part = Checker::new(&problem, count(-1_000_000)).states(100).run();
    assert_eq!((part.states, part.states_with_a_way, part.is_whole_space), (100, 0, false));
}

#[test]
fn sound_random_graphs_raise_no_alarm() {
    for seed in 0..300 {
        let graph = Graph::random(seed, 12);
        let report = Checker::new(&graph, vertex(0)).indexed().in_place().reversible().run();
        assert!(report.is_sound(), "seed {seed}: {report}");
        let floats = graph.with_costs(|cost| cost as f32 * 0.1);
        let report = Checker::new(&floats, vertex(0)).reversible().run();
        assert!(report.is_sound(), "seed {seed}: {report}");
    }
}

#[test]
fn a_resource_left_out_of_equality_is_found_however_late_it_shows() {
    #[derive(Clone, Debug, Eq)]
    struct Car {
        town: u32,
        fuel: u32,
    }
    impl PartialEq for Car {
        fn eq(&self, other: &Self) -> bool {
            self.town == other.town
        }
    }
    impl std::hash::Hash for Car {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            self.town.hash(hasher);
        }
    }
    let report = |fuel| {
        let drive = |&Car { town, fuel }: &Car| {
            let burnt = if town == 0 { 1..3 } else { 1..u32::from(town < 60) + 1 };
            burnt.rev().filter_map(move |burnt| {
                Some(Car { town: town + 1, fuel: fuel.checked_sub(burnt)? })
            })
        };
        oneloop::explore_unweighted(Car { town: 0, fuel }, drive)
            .to(|car| car.town == 60)
            .check()
            .unwrap()
    };
    assert!(report(60).has(Fault::Futures), "{}", report(60));
    assert!(report(99).is_sound(), "fuel that never runs out changes no future");
}
