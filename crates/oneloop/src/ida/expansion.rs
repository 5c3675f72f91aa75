//! The two ways to expand a batch. Each first finds which successors fit the bound, with no branch
//! on that coin toss, and then makes only those.

use alloc::vec::Vec;

use super::descent::{BATCH, Beyond, Visit};
use crate::cost::{check_estimate, check_step, extend};
use crate::{Cost, Error, InPlace, Lookup, Selective, grow};

pub trait Expansion<P: InPlace> {
    fn new() -> Self;

    /// `None` at a dead end.
    fn estimate(problem: &P, state: &P::State) -> Option<P::Cost>;

    /// Notes the successors of `nodes` that fit `bound`. Gives how many there are in all, and how many fit.
    fn sift(
        &mut self,
        problem: &P,
        nodes: &[Visit<P>],
        bound: P::Cost,
        beyond: &mut Beyond<P::Cost>,
    ) -> Result<(usize, usize), Error>;

    /// Writes those that fit, in order. `first` is the place of the first node. Says whether a step was free.
    fn make(
        &self,
        problem: &P,
        nodes: &[Visit<P>],
        first: u32,
        children: &mut [Visit<P>],
    ) -> Result<bool, Error>;
}

/// A prefetch holds the processor up until its page is found, so those of this many nodes go out together.
const BURST: usize = 16;

struct Request<P: Lookup> {
    ticket: P::Ticket,
    action: P::Action,
    cost: P::Cost,
    node: u32,
}

/// Asks for every successor's estimate before it reads any.
pub struct Asked<P: Lookup> {
    requests: Vec<Request<P>>,
    /// Begins with the numbers of the requests that fit.
    fitting: Vec<u32>,
}

impl<P: Lookup> Expansion<P> for Asked<P> {
    fn new() -> Self {
        Self { requests: Vec::new(), fitting: Vec::new() }
    }

    fn estimate(problem: &P, state: &P::State) -> Option<P::Cost> {
        problem.read(&problem.ask(state))
    }

    #[inline(never)]
    fn sift(
        &mut self,
        problem: &P,
        nodes: &[Visit<P>],
        bound: P::Cost,
        beyond: &mut Beyond<P::Cost>,
    ) -> Result<(usize, usize), Error> {
        let mut requests = core::mem::take(&mut self.requests);
        requests.clear();
        for (first, burst) in (0..).step_by(BURST).zip(nodes.chunks(BURST)) {
            let fetched = requests.len();
            for (node, Visit { state, cost, last, .. }) in (first..).zip(burst) {
                for action in problem.actions_after(state, last.as_ref()) {
                    let step = problem.step_cost(state, &action);
                    let cost = check_step(step).and(extend(*cost, step))?;
                    let ticket = problem.ask_after(state, &action);
                    grow::push(&mut requests, Request { ticket, action, cost, node });
                }
            }
            requests[fetched..].iter().for_each(|request| problem.fetch(&request.ticket));
        }
        self.fitting.resize(self.fitting.len().max(requests.len()), 0);
        let (fitting, mut kept, mut rest) = (&mut self.fitting[..], 0, *beyond);
        for (number, Request { ticket, cost, .. }) in (0..).zip(&requests) {
            let Some(estimate) = problem.read(ticket) else { continue };
            fitting[kept] = number;
            kept += usize::from(rest.admits(cost.saturating_add(check_estimate(estimate)?), bound));
        }
        (*beyond, self.requests) = (rest, requests);
        Ok((self.requests.len(), kept))
    }

    #[inline(never)]
    fn make(
        &self,
        problem: &P,
        nodes: &[Visit<P>],
        first: u32,
        children: &mut [Visit<P>],
    ) -> Result<bool, Error> {
        let mut is_any_free = false;
        for (child, &number) in children.iter_mut().zip(&self.fitting) {
            let Request { ticket, action, cost, node } = &self.requests[number as usize];
            let parent = &nodes[*node as usize];
            child.state.clone_from(&parent.state);
            problem.apply_asked(&mut child.state, action, ticket);
            (child.cost, child.parent, child.last) = (*cost, first + node, Some(action.clone()));
            is_any_free |= *cost == parent.cost;
        }
        Ok(is_any_free)
    }
}

/// By a byte, the numbers of its bits, and how many they are.
static BITS: ([u64; 256], [u8; 256]) = {
    let (mut numbers, mut counts, mut byte) = ([0; 256], [0; 256], 1_usize);
    while byte < 256 {
        numbers[byte] = numbers[byte & (byte - 1)] << 8 | byte.trailing_zeros() as u64;
        counts[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    (numbers, counts)
};

/// Lets the problem select. A byte for each successor that fits: eight times its node, plus its bit.
pub struct Selected([u8; 8 * BATCH + 8]);

const _: () = assert!(8 * BATCH <= 256);

impl<P: Selective> Expansion<P> for Selected {
    fn new() -> Self {
        Self([0; _])
    }

    fn estimate(problem: &P, state: &P::State) -> Option<P::Cost> {
        Some(problem.heuristic(state))
    }

    #[inline(never)]
    fn sift(
        &mut self,
        problem: &P,
        nodes: &[Visit<P>],
        bound: P::Cost,
        beyond: &mut Beyond<P::Cost>,
    ) -> Result<(usize, usize), Error> {
        let (mut listed, mut kept, mut node) = (0, 0, 0_u64);
        for Visit { state, cost, last, .. } in nodes {
            let (actions, bits) = problem.select(state, last.as_ref(), *cost, bound);
            let bytes = BITS.0[usize::from(bits)] | node;
            self.0[kept % (8 * BATCH)..][..8].copy_from_slice(&bytes.to_le_bytes());
            kept += usize::from(BITS.1[usize::from(bits)]);
            listed += usize::from(actions);
            node = node.wrapping_add(u64::from_le_bytes([8; 8]));
        }
        *beyond = Beyond::begins_at(problem.bound_after(bound));
        Ok((listed, kept))
    }

    #[inline(never)]
    fn make(
        &self,
        problem: &P,
        nodes: &[Visit<P>],
        first: u32,
        children: &mut [Visit<P>],
    ) -> Result<bool, Error> {
        let mut is_any_free = false;
        for (child, &byte) in children.iter_mut().zip(&self.0) {
            let (node, bit) = (usize::from(byte) / 8, usize::from(byte) % 8);
            let parent = &nodes[node];
            let (action, state) = problem.selected(&parent.state, parent.last.as_ref(), bit);
            let step = problem.step_cost(&parent.state, &action);
            let cost = check_step(step).and(extend(parent.cost, step))?;
            is_any_free |= cost == parent.cost;
            *child = Visit { state, cost, parent: first + node as u32, last: Some(action) };
        }
        Ok(is_any_free)
    }
}
