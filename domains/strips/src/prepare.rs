//! From a task to what a request needs: the task grounded or, where that is slow, searched as it is.

use std::fmt::Display;

use oneloop::heuristic::{FromProblem, Novelty};
use oneloop::strategy::BestFirstWidth;
use oneloop::{Dijkstra, Limit, Limits, Outcome, OutcomeOf, Path, Search, Statistics, Status};
use oneloop_solve::{Choice, Record};

use crate::answer::{self, Answer, Details};
use crate::ground::{Effort, Lifted, Pace};
use crate::number::Number;
use crate::search::planner::Planner;
use crate::solve::{Request, RequestError, WIDTH};
use crate::task::Task;

/// Grounding has this many steps of its joins to itself: some tenths of a second.
const HEAD_START: u64 = 1 << 24;
/// With so many actions found, grounding has half the time. With more it has less.
const MATCHES_AT_HALF: u64 = 500_000;

/// What [`Request::prepare`] makes of a task.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is one for a whole task")]
#[non_exhaustive]
pub enum Prepared {
    /// The task is ready for [`Request::solve`].
    Grounded(Planner),
    /// A search without grounding ended first.
    Answered(Answer),
}

impl Prepared {
    /// The plan of `answer`, if it has one, in the planning competitions' format.
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command needs it"))]
    pub(crate) fn plan_file(&self, answer: &Answer) -> Option<impl Display> {
        let is_unit = matches!(self, Self::Grounded(planner) if planner.has_unit_costs());
        answer::plan_file(answer, is_unit)
    }

    /// Whether a plan is the better, the higher its cost.
    #[cfg(feature = "cli")]
    pub(crate) fn maximizes(&self) -> bool {
        matches!(self, Self::Grounded(planner) if planner.ground.objective.maximizes)
    }
}

/// A search that can be resumed.
type Resumable<'t> =
    Box<dyn FnMut(&Lifted<'t>, &Limits) -> Result<OutcomeOf<Lifted<'t>>, oneloop::Error> + 't>;

impl Request {
    /// Grounds `task`. If that is slow and the choice of search is left open, it takes turns with
    /// [`solve_lifted`](Self::solve_lifted), and whichever ends first decides. Under a limit on
    /// expansions it is always grounded, since only then are they counted.
    ///
    /// # Errors
    /// When the signal of `limits` is raised first.
    pub fn prepare(&self, task: &Task, limits: &Limits<'_>) -> Result<Prepared, Limit> {
        let is_left_open = self.options.choice == Choice::Auto && self.heuristic.is_none();
        if !is_left_open || self.improve || self.options.check || limits.counts_expansions() {
            return Planner::new(task, limits).map(Prepared::Grounded);
        }
        let (mut lifted, mut answer) = (None, None);
        let (mut allowed, mut heard) = (0, HEAD_START);
        let rival = &mut |Effort { steps, matches }| {
            if steps <= heard {
                return false;
            }
            allowed += (steps - heard) * matches.max(MATCHES_AT_HALF / 4) / MATCHES_AT_HALF;
            heard = steps;
            let search = lifted.get_or_insert_with(|| self.lift(task, limits).ok());
            while let Some((problem, resume)) =
                search.as_mut().filter(|(p, _)| p.effort() < allowed)
            {
                match resume(problem, &limits.expansions(1)) {
                    Ok(outcome) if outcome.status() == Status::Stopped(Limit::Expansions) => {}
                    Ok(outcome)
                        if !matches!(outcome.status(), Status::Stopped(_))
                            && let Ok(found) = self.lifted_answer(task, problem, &outcome) =>
                    {
                        answer = Some(found);
                        return true;
                    }
                    // Grounding may yet succeed, or meets the same limit.
                    _ => *search = None,
                }
            }
            false
        };
        let grounded = Planner::at_pace(task, &mut Pace::new(limits).beside(rival));
        answer.map_or(grounded.map(Prepared::Grounded), |answer| Ok(Prepared::Answered(answer)))
    }

    /// The record for a `limit` that came before the search, in the `phase` "read" or "grounded".
    pub fn stopped(&self, limit: Limit, phase: &str) -> Record {
        Record::stopped(limit, self.options.choice)
            .noting(format_args!("The task was still being {phase}."))
    }

    /// Searches `task` without grounding it: by width, or by Dijkstra's method if the plan must be
    /// [optimal](Self::optimal). That suits a short plan of actions with very many parameters.
    ///
    /// # Errors
    /// When the task is more than STRIPS with negation and equality, or the search fails.
    pub fn solve_lifted(&self, task: &Task, limits: &Limits<'_>) -> Result<Answer, RequestError> {
        let (problem, mut resume) = self.lift(task, limits)?;
        let stopped = |limit| Outcome::stopped(limit, None, Statistics::default());
        let outcome =
            resume(&problem, limits).or_else(|error| limits.raised().map(stopped).ok_or(error));
        let outcome = outcome.map_err(oneloop_solve::Error::from)?;
        self.lifted_answer(task, &problem, &outcome)
    }

    fn lift<'t>(
        &self,
        task: &'t Task,
        limits: &Limits<'t>,
    ) -> Result<(Lifted<'t>, Resumable<'t>), RequestError> {
        // Only grounding shows whether a cost is missing.
        if task.caveats.needs_every_cost && task.looks_costs_up() {
            return Err(RequestError::NeedsGrounding);
        }
        let problem = Lifted::new(task, limits).ok_or(RequestError::NeedsGrounding)?;
        let start = [problem.start.clone()];
        let resume: Resumable = if self.optimal {
            let mut search = Search::of(&problem, Dijkstra);
            search.start(&problem, start).map_err(oneloop_solve::Error::from)?;
            Box::new(move |problem, limits| search.run(problem, limits))
        } else {
            let novelty = Novelty::new(FromProblem);
            let mut search = Search::of(&problem, BestFirstWidth).with_heuristic(novelty);
            search.start(&problem, start).map_err(oneloop_solve::Error::from)?;
            Box::new(move |problem, limits| search.run(problem, limits))
        };
        Ok((problem, resume))
    }

    fn lifted_answer<'t>(
        &self,
        task: &Task,
        problem: &Lifted<'t>,
        outcome: &OutcomeOf<Lifted<'t>>,
    ) -> Result<Answer, RequestError> {
        let may_lack_a_cost = task.looks_costs_up().then_some(RequestError::NeedsGrounding);
        if outcome.status() == Status::Unsolvable {
            task.caveats.suspect().or(may_lack_a_cost).map_or(Ok(()), Err)?;
        }
        let outcome = outcome.clone().map_path(|Path { states, actions, .. }| Path {
            states,
            cost: actions.iter().map(|action| action.price.clone()).sum::<Number>().to_f64(),
            actions: actions.iter().map(|action| problem.step(action)).collect(),
        });
        let choice = if self.optimal { Choice::Dijkstra } else { WIDTH };
        let mut record =
            Record::new(&outcome, choice).noting("The task was searched without grounding.");
        record.optimal &= problem.unit.is_exact;
        task.caveats.annotate(&mut record);
        let details = Details {
            unreachable_goals: Vec::new(),
            actions: outcome.into_solution().map(|plan| plan.actions),
            state_bytes: size_of_val(&problem.start[..]),
        };
        Ok(Answer::new(record, details))
    }
}
