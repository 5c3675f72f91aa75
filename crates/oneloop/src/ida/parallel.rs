//! One pass of IDA\* on several threads.

use alloc::{boxed::Box, vec::Vec};
use core::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::pass::Pass;
use super::passes::{DEEPEST_SPLIT, Progress, SUBTREES_A_THREAD, SharedPasses, TURN};
use super::stack::Move;
use super::{Undoing, walk};
use crate::jobs::{Job, run_all};
use crate::{Error, InPlace, Limit, Limits};

/// One thread splits while the others idle, so a small search gets one subtree for this many expansions.
const EXPANSIONS_A_SUBTREE: u64 = 256;

/// The moves from the start to a subtree's root. The last is not visited yet.
type Subtree<P> = Vec<Move<P>>;

/// What the threads of one pass share.
struct Shared<'a, P: InPlace> {
    problem: &'a P,
    start: &'a P::State,
    limits: &'a Limits<'a>,
    subtrees: Vec<Subtree<P>>,
    next_subtree: AtomicUsize,
    /// The earliest subtree with a goal or an error. One thread would never get past it.
    first_ending: AtomicUsize,
    expanded_before: u64,
    /// Expansions made or reserved in this pass.
    spent: AtomicU64,
}

impl<P: InPlace<State: Send + Sync, Action: Send + Sync> + Sync> SharedPasses<P> for Undoing<P> {
    fn share(
        &mut self,
        problem: &P,
        start: &P::State,
        threads: usize,
        limits: &Limits<'_>,
    ) -> Result<Progress, Error> {
        if let Some(progress) = self.begin(problem, start)? {
            return Ok(progress);
        }
        let began = self.statistics.expanded;
        let wanted = (began / EXPANSIONS_A_SUBTREE).min(threads as u64 * SUBTREES_A_THREAD);
        let shared = Shared {
            subtrees: split(self, problem, start, wanted as usize)?,
            problem,
            start,
            limits,
            next_subtree: AtomicUsize::new(0),
            first_ending: AtomicUsize::new(usize::MAX),
            expanded_before: began,
            spent: AtomicU64::new(self.statistics.expanded - began),
        };
        let mut results: Vec<_> = (0..threads).map(|_| None).collect();
        let jobs = results.iter_mut().map(|result| -> Job<'_> {
            let (shared, bound) = (&shared, self.bound);
            Box::new(move || {
                let mut pass = Pass::new(walk::Undoing::new(start.clone()));
                pass.bound = bound;
                let ending = shared.work(&mut pass);
                *result = Some((pass, ending));
            })
        });
        run_all(threads, jobs.collect());
        let results: Vec<_> = results.into_iter().flatten().collect();
        for (pass, _) in &results {
            self.absorb(pass);
        }
        let endings = results.into_iter().filter_map(|(pass, ending)| Some((ending?, pass.stack)));
        let Some(((_, progress), stack)) = endings.min_by_key(|((subtree, _), _)| *subtree) else {
            return Ok(Progress::Finished);
        };
        self.stack = stack;
        progress
    }
}

/// Expands the top of the tree level by level, and keeps the subtrees in depth-first order.
fn split<P: InPlace>(
    pass: &mut Undoing<P>,
    problem: &P,
    start: &P::State,
    wanted: usize,
) -> Result<Vec<Subtree<P>>, Error> {
    pass.expand_start(problem, &mut ())?;
    let mut subtrees: Vec<_> = children(pass, 0).collect();
    for _ in 0..DEEPEST_SPLIT {
        if subtrees.len() >= wanted {
            break;
        }
        for subtree in core::mem::take(&mut subtrees) {
            if enter(pass, problem, start, &subtree)? {
                subtrees.push(subtree);
            } else {
                subtrees.extend(children(pass, subtree.len()));
            }
        }
    }
    Ok(subtrees)
}

/// The subtrees that wait above the first `depth` moves, which are the path.
fn children<P: InPlace>(pass: &Undoing<P>, depth: usize) -> impl Iterator<Item = Subtree<P>> {
    let (path, waiting) = pass.stack.moves.split_at(depth);
    waiting.iter().rev().map(move |child| [path, core::slice::from_ref(child)].concat())
}

/// Walks to the root of `subtree` and visits it. Returns `true` if it is a goal.
fn enter<P: InPlace>(
    pass: &mut Undoing<P>,
    problem: &P,
    start: &P::State,
    subtree: &Subtree<P>,
) -> Result<bool, Error> {
    pass.return_to(start);
    for next in subtree {
        pass.stack.add(next.clone());
        pass.make_next_move(problem);
    }
    subtree.last().map_or(Ok(false), |root| pass.visit(problem, root, &mut ()))
}

impl<P: InPlace> Shared<'_, P> {
    /// Searches subtrees until none is left, or one ends otherwise than finished: then, which and how.
    fn work(&self, pass: &mut Undoing<P>) -> Option<(usize, Result<Progress, Error>)> {
        loop {
            let index = self.next_subtree.fetch_add(1, Relaxed);
            if index >= self.subtrees.len().min(self.first_ending.load(Relaxed)) {
                return None;
            }
            match self.search_subtree(pass, index) {
                Ok(Progress::Finished) => {}
                ending => {
                    self.first_ending.fetch_min(index, Relaxed);
                    return Some((index, ending));
                }
            }
        }
    }

    fn search_subtree(&self, pass: &mut Undoing<P>, index: usize) -> Result<Progress, Error> {
        if self.spent.fetch_add(1, Relaxed) >= self.limits.expansions {
            return Ok(Progress::Stopped(Limit::Expansions));
        }
        if enter(pass, self.problem, self.start, &self.subtrees[index])? {
            return Ok(Progress::Found);
        }
        while index < self.first_ending.load(Relaxed) {
            let spent = self.spent.fetch_add(TURN, Relaxed);
            self.limits.report(self.expanded_before + spent);
            let turn = TURN.min(self.limits.expansions.saturating_sub(spent));
            if let Some(limit) = self.limits.raised().or((turn == 0).then_some(Limit::Expansions)) {
                return Ok(Progress::Stopped(limit));
            }
            let began = pass.statistics.expanded;
            let limits = Limits::none().expansions(turn).memory(self.limits.memory);
            let progress = pass.run(self.problem, &limits, &mut ())?;
            self.spent.fetch_sub(TURN - (pass.statistics.expanded - began), Relaxed);
            if !matches!(progress, Progress::Stopped(Limit::Expansions)) {
                return Ok(progress);
            }
        }
        Ok(Progress::Finished)
    }
}
