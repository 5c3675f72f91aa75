//! Deciding the derived facts of a state.

use itertools::Itertools;

use super::layout::{Bits, Layout, matches};
use crate::collections::Lists;
use crate::ground::{Ground, Literal};

/// The axioms, each after those that it depends on, unless they depend on it too.
#[derive(Clone, Debug)]
pub(super) struct Axioms {
    heads: Vec<(Bits, u32)>,
    bodies: Lists<Bits>,
    /// For each fact, the axioms of its own cycle that need it.
    waiting: Lists,
}

impl Axioms {
    pub(super) fn new(ground: &Ground, layout: &Layout) -> Self {
        let cycles = ground.cycles();
        let axioms = ground.axioms.iter().sorted_by_key(|axiom| cycles[axiom.head]).collect_vec();
        let waiting = axioms.iter().zip(0..).flat_map(|(axiom, at)| {
            let in_cycle =
                axiom.body.iter().filter(|part| cycles[part.fact()] == cycles[axiom.head]);
            in_cycle.map(move |part| (part.fact() as u32, at))
        });
        let head = |fact| (layout.bits(Literal::new(fact, true)), fact as u32);
        Self {
            heads: axioms.iter().map(|axiom| head(axiom.head)).collect(),
            bodies: axioms.iter().map(|axiom| layout.pattern(&axiom.body)).collect(),
            waiting: Lists::grouped(ground.facts.len(), waiting),
        }
    }

    /// Sets the derived facts that hold. They must all be clear before.
    pub(super) fn derive(&self, words: &mut [u64]) {
        let mut again: Vec<u32> = Vec::new();
        for first in 0..self.bodies.len() {
            let mut next = Some(first);
            while let Some(axiom) = next {
                let (head, fact) = self.heads[axiom as usize];
                if !head.holds(words) && matches(&self.bodies[axiom], words) {
                    head.write(words);
                    again.extend(self.waiting[fact].iter().filter(|&&other| other < first));
                }
                next = again.pop();
            }
        }
    }
}
