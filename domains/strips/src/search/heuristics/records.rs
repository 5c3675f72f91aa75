//! Novelty by estimate (Katz, Lipovetzky, Moshkovich and Tuisov), over facts and values.
//!
//! A state is novel if it sets a record: no state with one of its features, or with a pair of them,
//! has had so low an estimate. That keeps the richest state at each place and stock, for example, and
//! puts off the countless poorer ones.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use oneloop::{Heuristic, Node};

use super::Guide;
use crate::arithmetic::Change;
use crate::ground::numeric::{COST, Fluent};
use crate::search::planner::Planner;
use crate::search::space::{Move, State};

/// Features share the entries of tables of these sizes. A clash only hides a record.
const SINGLES: usize = 1 << 16;
const PAIRS: usize = 1 << 22;
/// Values that agree in so many leading bits are one feature, so an endless fluent has few.
const VALUE_BITS: u32 = 7;

pub(super) struct Records<'l> {
    guide: Guide<'l>,
    /// Values count in these, so that a change too small to matter is no novelty.
    strides: Vec<Option<f64>>,
    /// The least estimates so far, with their bits flipped so that zero means none.
    singles: Vec<u32>,
    pairs: Vec<u32>,
    /// The features of the state at hand, and of the one being expanded.
    now: Vec<u16>,
    before: Vec<u16>,
    was_there: Vec<bool>,
    /// Of the last state, or `None` while the tables are blank.
    rank: Option<u64>,
}

fn read(planner: &Planner, state: &State, strides: &[Option<f64>], features: &mut Vec<u16>) {
    features.clear();
    planner.space.each_stored_fact(state, |fact| features.push(fact as u16));
    features.extend(state.as_ref().iter().zip(strides).zip(0_u64..).map(
        |((&word, stride), fluent)| {
            let value = planner.space.words.approximate(word);
            let value = stride.map_or(value, |stride| (value / stride) as i64 as f64);
            let leading = value.to_bits() >> (f64::MANTISSA_DIGITS - VALUE_BITS);
            FixedState::default().hash_one(fluent << 32 | leading) as u16
        },
    ));
}

/// For each fluent with a fine grain, the median of the constant amounts by which actions change it.
fn strides(planner: &Planner) -> Vec<Option<f64>> {
    /// A grain is fine if a stride has more of them.
    const FEW: f64 = 10.0;
    let mut amounts = vec![Vec::new(); planner.ground.fluents.len()];
    for update in planner.ground.updates().filter(|u| u.target != COST && u.change == Change::Add) {
        let amount = update.value.as_constant().filter(|amount| !amount.is_zero());
        amounts[update.target as usize].extend(amount.map(|amount| amount.to_f64().abs()));
    }
    let stride = |(mut amounts, fluent): (Vec<f64>, &Fluent)| {
        amounts.sort_unstable_by(f64::total_cmp);
        let median = *amounts.get(amounts.len() / 2)?;
        fluent.grain.as_ref().is_none_or(|grain| median > FEW * grain.to_f64()).then_some(median)
    };
    amounts.into_iter().zip(&planner.ground.fluents).map(stride).collect()
}

impl<'l> Records<'l> {
    pub(super) fn new(planner: &Planner, guide: Guide<'l>) -> Self {
        Self {
            guide,
            strides: strides(planner),
            singles: vec![0; SINGLES],
            pairs: vec![0; PAIRS + SINGLES],
            now: Vec::new(),
            before: Vec::new(),
            was_there: vec![false; SINGLES],
            rank: None,
        }
    }
}

/// Whether `mark` beats the record of one of the features, which it then takes.
fn note(table: &mut [u32], features: &[u16], mark: u32) -> bool {
    features.iter().fold(false, |is_novel, &feature| {
        let record = &mut table[usize::from(feature)];
        is_novel | (std::mem::replace(record, mark.max(*record)) < mark)
    })
}

impl Heuristic<Planner> for Records<'_> {
    fn estimate(&mut self, planner: &Planner, node: &Node<'_, Planner>) -> Option<u64> {
        let estimate = self.guide.estimate(planner, node)?;
        let mark = !(estimate.min(u64::from(u32::MAX - 1)) as u32);
        read(planner, node.state, &self.strides, &mut self.now);
        let (has_single, mut has_pair) = (note(&mut self.singles, &self.now, mark), false);
        // Only pairs with a feature that the last step has brought are looked at.
        for &fresh in self.now.iter().filter(|&&feature| !self.was_there[usize::from(feature)]) {
            let row = FixedState::default().hash_one(fresh) as usize % PAIRS;
            has_pair |= note(&mut self.pairs[row..], &self.now, mark);
            self.guide.meter.spend(4 * self.now.len() as u64);
        }
        self.guide.meter.spend(100 + 8 * self.now.len() as u64);
        let width = if has_single { 0 } else { 2 - u64::from(has_pair) };
        self.rank = Some(width << u32::BITS | u64::from(!mark));
        Some(estimate)
    }

    fn is_admissible(&self, _: &Planner) -> bool {
        false
    }

    fn enter(&mut self, planner: &Planner, node: &Node<'_, Planner>) -> bool {
        self.before.iter().for_each(|&feature| self.was_there[usize::from(feature)] = false);
        read(planner, node.state, &self.strides, &mut self.before);
        self.before.iter().for_each(|&feature| self.was_there[usize::from(feature)] = true);
        self.guide.enter(planner, node)
    }

    fn prefers(&self, action: &Move) -> bool {
        Heuristic::<Planner>::prefers(&self.guide, action)
    }

    fn second_estimate(&self) -> Option<u64> {
        Some(self.rank.unwrap_or(0))
    }

    fn reset(&mut self) {
        if self.rank.take().is_some() {
            (self.singles, self.pairs) = (vec![0; SINGLES], vec![0; PAIRS + SINGLES]);
        }
        Heuristic::<Planner>::reset(&mut self.guide);
    }

    fn memory(&self) -> usize {
        Heuristic::<Planner>::memory(&self.guide)
    }
}
