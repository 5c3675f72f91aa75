//! IDA\* that has the look-ups of several nodes in flight.

use alloc::{vec, vec::Vec};

use super::pass::replay;
use crate::cost::{check_estimate, check_step, extend};
use crate::{Cost, Error, InPlace, Limits, Lookup, Outcome, OutcomeOf, Statistics, Status};

/// About as many reads from memory as a core can wait for at once.
const BATCH: usize = 16;
/// The trail is tidied once it has grown by this many steps.
const TRAIL_SLACK: usize = 1 << 14;

/// IDA\* for an estimate that is read from tables too large for the cache. It expands several nodes,
/// [asks](Lookup::ask) for the estimates of all their successors, and only then [reads](Lookup::read) any.
///
/// As [`Ida::in_place`](crate::Ida::in_place), it takes its moves from [`InPlace::actions_after`], and
/// notices only those cycles that cost nothing.
#[must_use]
pub struct BatchedIda<'p, P: InPlace + Lookup> {
    problem: &'p P,
    start: P::State,
    bound: P::Cost,
    /// The least cost plus estimate seen beyond the bound.
    beyond: Option<P::Cost>,
    waiting: Vec<Waiting<P>>,
    asked: Vec<Asked<P>>,
    /// The steps to the waiting nodes, as a tree. Each comes after the one before it.
    trail: Vec<Link<P::Action>>,
    longest_trail: usize,
    statistics: Statistics,
    end: Option<Result<OutcomeOf<P>, Error>>,
}

/// One more than the place of a step in the trail; zero at the start.
type Mark = usize;

struct Link<A> {
    before: Mark,
    action: A,
    is_free: bool,
}

struct Waiting<P: Lookup> {
    state: P::State,
    cost: P::Cost,
    mark: Mark,
}

struct Asked<P: Lookup> {
    state: P::State,
    cost: P::Cost,
    link: Link<P::Action>,
    ticket: P::Ticket,
}

impl<'p, P: InPlace + Lookup> BatchedIda<'p, P> {
    /// A search from `start`.
    pub fn new(problem: &'p P, start: P::State) -> Self {
        Self {
            problem,
            start,
            bound: P::Cost::ZERO,
            beyond: Some(P::Cost::ZERO),
            waiting: Vec::new(),
            asked: Vec::new(),
            trail: Vec::new(),
            longest_trail: TRAIL_SLACK,
            statistics: Statistics::default(),
            end: None,
        }
    }

    /// With an admissible heuristic, no solution costs less than this.
    pub fn lower_bound(&self) -> P::Cost {
        self.bound
    }

    /// Searches until it ends or one of `limits` is reached. Call it again to resume.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative: see [`Error`].
    pub fn run(&mut self, limits: &Limits<'_>) -> Result<OutcomeOf<P>, Error> {
        let began = self.statistics.expanded;
        loop {
            if let Some(end) = &self.end {
                return end.clone();
            }
            limits.report(self.statistics.expanded);
            let memory = size_of_val(&self.waiting[..]) + size_of_val(&self.trail[..]);
            let stride = match limits.stride(self.statistics.expanded - began, memory) {
                Ok(stride) => stride as usize,
                Err(limit) => return Ok(Outcome::stopped(limit, None, self.statistics)),
            };
            let turn = if self.waiting.is_empty() {
                self.begin_pass(limits)
            } else {
                self.expand_batch(stride.min(BATCH))
            };
            self.end = if self.problem.has_failed() {
                Some(Err(Error::ProblemFailed))
            } else {
                turn.transpose()
            };
        }
    }

    fn begin_pass(&mut self, limits: &Limits<'_>) -> Result<Option<OutcomeOf<P>>, Error> {
        let estimate = self.problem.read(self.problem.ask(&self.start));
        // An infinite estimate marks a dead end too.
        let bound = self.beyond.take().filter(|&bound| bound <= P::Cost::MAX);
        let (Some(bound), Some(estimate)) = (bound, estimate) else {
            return Ok(Some(Outcome::unsolvable(self.statistics)));
        };
        self.bound = crate::cost::greater(bound, check_estimate(estimate)?);
        if let Some(signal) = limits.signal {
            signal.report_lower_bound(self.bound.to_f64() as f32);
        }
        self.trail.clear();
        self.statistics.generated = self.statistics.generated.max(1);
        if self.bound <= P::Cost::MAX {
            self.waiting.push(Waiting { state: self.start.clone(), cost: P::Cost::ZERO, mark: 0 });
        }
        Ok(None)
    }

    fn expand_batch(&mut self, size: usize) -> Result<Option<OutcomeOf<P>>, Error> {
        let problem = self.problem;
        let first = self.waiting.len().saturating_sub(size);
        for node in &self.waiting[first..] {
            if problem.is_goal(&node.state) {
                return Ok(Some(self.solved(node)));
            }
            let last = self.trail.get(node.mark.wrapping_sub(1)).map(|link| &link.action);
            let before = node.mark;
            for action in problem.actions_after(&node.state, last) {
                let step = problem.step_cost(&node.state, &action);
                check_step(step)?;
                let (cost, mut state) = (extend(node.cost, step)?, node.state.clone());
                problem.apply(&mut state, &action);
                let link = Link { before, action, is_free: cost == node.cost };
                self.asked.push(Asked { ticket: problem.ask(&state), state, cost, link });
            }
        }
        self.statistics.expanded += (self.waiting.len() - first) as u64;
        self.statistics.generated += self.asked.len() as u64;
        self.waiting.truncate(first);
        for Asked { state, cost, link, ticket } in self.asked.drain(..) {
            let Some(estimate) = problem.read(ticket) else { continue };
            let total = cost.saturating_add(check_estimate(estimate)?);
            if total > self.bound {
                self.beyond = self.beyond.filter(|&beyond| beyond < total).or(Some(total));
            } else if !(link.is_free && went_round(problem, &state, &link, &self.trail)) {
                self.trail.push(link);
                self.waiting.push(Waiting { state, cost, mark: self.trail.len() });
            }
        }
        if self.trail.len() > self.longest_trail {
            self.tidy_trail();
        }
        Ok(None)
    }

    /// Keeps only the steps that lead to a waiting node.
    #[cold]
    fn tidy_trail(&mut self) {
        let mut marks = vec![0; self.trail.len() + 1];
        for node in &self.waiting {
            let mut mark = node.mark;
            while mark > 0 && marks[mark] == 0 {
                (marks[mark], mark) = (1, self.trail[mark - 1].before);
            }
        }
        let (mut old, mut new) = (0, 0);
        self.trail.retain_mut(|link| {
            old += 1;
            if marks[old] > 0 {
                new += 1;
                (marks[old], link.before) = (new, marks[link.before]);
            }
            marks[old] > 0
        });
        self.waiting.iter_mut().for_each(|node| node.mark = marks[node.mark]);
        self.longest_trail = 2 * self.trail.len() + TRAIL_SLACK;
    }

    fn solved(&self, goal: &Waiting<P>) -> OutcomeOf<P> {
        let mut actions: Vec<_> =
            steps_back(&self.trail, goal.mark).map(|link| link.action.clone()).collect();
        actions.reverse();
        let path = replay(self.problem, &self.start, (actions, goal.cost));
        let is_proved = self.problem.heuristic_is_admissible();
        Outcome::new(Status::Solved, Some(path), is_proved, self.statistics)
    }
}

fn steps_back<A>(trail: &[Link<A>], mark: Mark) -> impl Iterator<Item = &Link<A>> {
    let at = |mark: Mark| trail.get(mark.wrapping_sub(1));
    core::iter::successors(at(mark), move |link| at(link.before))
}

/// The bound ends every other cycle, so only the free moves at the end need a look.
#[cold]
fn went_round<P: InPlace>(
    problem: &P,
    state: &P::State,
    last: &Link<P::Action>,
    trail: &[Link<P::Action>],
) -> bool {
    let mut earlier = state.clone();
    let way_back = core::iter::once(last).chain(steps_back(trail, last.before));
    way_back.take_while(|link| link.is_free).any(|link| {
        problem.undo(&mut earlier, &link.action);
        earlier == *state
    })
}
