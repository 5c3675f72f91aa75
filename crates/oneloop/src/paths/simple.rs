//! The k cheapest simple paths: Yen's algorithm, on Lawler's partition of the paths still to come.

use alloc::{collections::BinaryHeap, rc::Rc, vec::Vec};
use core::cmp::Ordering;

use super::to_go::CostsToGo;
use crate::cost::compare;
use crate::frontier::Rising;
use crate::gather::Gather;
use crate::store::{HashedFor, Store, Wrapped};
use crate::wrapper::Filtered;
use crate::{
    AStar, Cost, Error, Limit, Limits, Node, Outcome, OutcomeOf, Path, PathOf, Problem, Search,
    StateId, Statistics, Status,
};

/// The paths to a goal that visit no state twice, cheapest first, each found when it is asked for.
///
/// A path ends at its first goal. Paths differ in their states: of two actions between the same
/// states, only the cheaper is taken. The searches for detours are guided by the problem's
/// estimate, unless that may overshoot, and by what is learnt once they prove costly.
///
/// ```
/// let problem = oneloop::explore(0, |&n| [(n + 1, 2), (n + 2, 5)].into_iter().filter(|&(n, _)| n <= 3));
/// let problem = problem.to(|&n| n == 3);
/// let costs: Vec<_> = oneloop::SimplePaths::new(&problem, 0).flatten().map(|path| path.cost).collect();
/// assert_eq!(costs, [6, 7, 7]);
/// ```
#[must_use]
pub struct SimplePaths<'p, P: Problem, T: Store<P> = HashedFor<P>> {
    problem: &'p P,
    start: P::State,
    search: Search<AStar, Wrapped<T>, Rising<P::Cost>, CostsToGo<P>>,
    /// The expansions of all searches for paths, and how many call for the next lesson. Each lesson
    /// takes about as long as the searches so far.
    searched: u64,
    next_lesson: u64,
    branches: BinaryHeap<Branch<P>>,
    branches_made: u64,
    /// The branch whose path was given last. It is split only if another path is asked for.
    given: Option<Branch<P>>,
    /// The branch whose search a limit has stopped.
    under_way: Option<Branch<P>>,
    statistics: Statistics,
}

/// A path, with the cost up to each of its states.
struct Priced<P: Problem> {
    path: PathOf<P>,
    costs: Vec<P::Cost>,
}

/// The paths that follow `trunk` up to its state number `spur`, and go on to none of `banned`.
struct Branch<P: Problem> {
    trunk: Rc<Priced<P>>,
    spur: usize,
    banned: Vec<P::State>,
    /// None of them costs less.
    least: P::Cost,
    /// Whether `trunk` is the cheapest of them.
    is_searched: bool,
    order: u64,
}

impl<'p, P: Problem> SimplePaths<'p, P> {
    /// The paths from `start`.
    pub fn new(problem: &'p P, start: P::State) -> Self {
        Self::in_store(problem, start, HashedFor::<P>::default())
    }
}

impl<'p, P: Problem, T: Store<P>> SimplePaths<'p, P, T> {
    /// As [`new`](SimplePaths::new), with a store of your choice.
    pub fn in_store(problem: &'p P, start: P::State, store: T) -> Self {
        let path = Path { states: alloc::vec![start.clone()], ..Path::default() };
        let trunk = Rc::new(Priced { path, costs: alloc::vec![P::Cost::ZERO] });
        let (banned, least) = (Vec::new(), P::Cost::ZERO);
        let all = Branch { trunk, spur: 0, banned, least, is_searched: false, order: 0 };
        Self {
            problem,
            start,
            search: Search::from_parts(AStar, Wrapped(store), Rising::default())
                .with_heuristic(CostsToGo::new()),
            searched: 0,
            next_lesson: 0,
            branches: BinaryHeap::from([all]),
            branches_made: 1,
            given: None,
            under_way: None,
            statistics: Statistics::default(),
        }
    }

    /// The next path, with the work done for it. Only the first is called optimal. Once there are no
    /// more the status is unsolvable, and after a limit a further call resumes.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative: see [`Error`].
    pub fn next_within(&mut self, limits: &Limits<'_>) -> Result<OutcomeOf<P>, Error> {
        self.statistics = Statistics::default();
        if !limits.allows(T::least_memory(self.problem)) {
            return Ok(Outcome::stopped(Limit::Memory, None, self.statistics));
        }
        if let Some(given) = self.given.take() {
            self.split(given);
        }
        loop {
            if self.problem.has_failed() {
                return Err(Error::ProblemFailed);
            }
            let is_resumed = self.under_way.is_some();
            if !is_resumed && let Some(limit) = self.learn(limits) {
                return Ok(Outcome::stopped(limit, None, self.statistics));
            }
            let Some(branch) = self.under_way.take().or_else(|| self.branches.pop()) else {
                return Ok(Outcome::unsolvable(self.statistics));
            };
            if branch.is_searched {
                let (path, is_first) = (branch.trunk.path.clone(), branch.order == 0);
                self.given = Some(branch);
                return Ok(Outcome::solved(path, is_first, self.statistics));
            }
            if !is_resumed && branch.order > 0 {
                let Some(least) = self.least_through(&branch) else { continue };
                if least > branch.least {
                    self.branches.push(Branch { least, ..branch });
                    continue;
                }
            }
            match self.search_branch(&branch, is_resumed, limits) {
                Ok((_, Some(cheapest))) => {
                    let (least, trunk) = (cheapest.path.cost, Rc::new(cheapest));
                    self.branches.push(Branch { trunk, least, is_searched: true, ..branch });
                }
                Ok((Status::Stopped(limit), _)) => {
                    self.under_way = Some(branch);
                    return Ok(Outcome::stopped(limit, None, self.statistics));
                }
                Ok(_) => {}
                Err(error) => {
                    self.under_way = Some(branch);
                    return Err(error);
                }
            }
        }
    }

    /// Learns better estimates if that is due. Gives the limit that kept it from that.
    fn learn(&mut self, limits: &Limits<'_>) -> Option<Limit> {
        if self.next_lesson == 0 || self.searched < self.next_lesson {
            return None;
        }
        let (to_go, limits) = (self.search.heuristic_mut(), limits.after(self.statistics.expanded));
        let before = to_go.statistics();
        let lesson = to_go.learn(self.problem, &self.start, self.next_lesson, &limits);
        self.statistics += to_go.statistics().since(before);
        self.next_lesson = match lesson {
            Ok(Some(limit)) => return Some(limit),
            Ok(None) => self.searched.saturating_mul(2),
            // Where that matters, a search for a path meets the error too.
            Err(_) => u64::MAX,
        };
        None
    }

    fn search_branch(
        &mut self,
        Branch { trunk, spur, banned, .. }: &Branch<P>,
        is_resumed: bool,
        limits: &Limits<'_>,
    ) -> Result<(Status, Option<Priced<P>>), Error> {
        let Priced { path, costs } = &**trunk;
        let (search, spur_state) = (&mut self.search, &path.states[*spur]);
        // Comparing costs first spares nearly every node the comparison of states.
        let problem = &Filtered::unpruned(self.problem, |from, _, to, _| {
            from.cost != costs[*spur] || from.state != spur_state || !banned.contains(to)
        });
        let before = if is_resumed { search.statistics() } else { Statistics::default() };
        if !is_resumed {
            search.start_with_costs(problem, [(spur_state.clone(), costs[*spur])])?;
            path.states[..*spur].iter().try_for_each(|state| search.forbid(problem, state))?;
        }
        let status = search.advance(problem, &limits.after(self.statistics.expanded))?;
        self.statistics += search.statistics().since(before);
        self.searched += search.statistics().since(before).expanded;
        let Some(goal) = search.goal() else { return Ok((status, None)) };

        let rest = search.path(problem, goal);
        let rest_costs = search.ids_to(goal).into_iter().map(|id| search.recorded_cost(id));
        let whole = Path {
            states: path.states[..*spur].iter().cloned().chain(rest.states).collect(),
            actions: path.actions[..*spur].iter().cloned().chain(rest.actions).collect(),
            cost: rest.cost,
        };
        let costs = costs[..*spur].iter().copied().chain(rest_costs).collect();
        Ok((status, Some(Priced { path: whole, costs })))
    }

    /// Sorts the branch's other paths by where they leave its cheapest.
    fn split(&mut self, Branch { trunk, spur: first, mut banned, least, .. }: Branch<P>) {
        if self.next_lesson == 0 {
            self.next_lesson = self.searched + self.searched / 2 + 1;
        }
        for spur in first..trunk.path.actions.len() {
            banned.push(trunk.path.states[spur + 1].clone());
            let (trunk, banned, order) =
                (Rc::clone(&trunk), core::mem::take(&mut banned), self.branches_made);
            self.branches.push(Branch { trunk, spur, banned, least, is_searched: false, order });
            self.branches_made += 1;
        }
    }

    /// A lower bound from the first step alone, which spares most branches their search.
    fn least_through(&mut self, Branch { trunk, spur, banned, .. }: &Branch<P>) -> Option<P::Cost> {
        let (states, cost) = (&trunk.path.states, trunk.costs[*spur]);
        let mut steps = Vec::new();
        let node = Node { id: StateId(0), state: &states[*spur], cost, parent: None };
        self.problem.successors(&node, &mut Gather(&mut steps));
        let (way_back, to_go) = (&states[spur.saturating_sub(1)], &*self.search.heuristic_mut());
        let open = steps.iter().filter(|(_, to, _)| to != way_back && !banned.contains(to));
        let total = |(_, to, step): &(_, _, _)| {
            Some(cost.saturating_add(*step).saturating_add(to_go.of(self.problem, to)?))
        };
        open.filter_map(total).min_by(|a, b| compare(*a, *b))
    }
}

/// It ends after an error.
impl<P: Problem, T: Store<P>> Iterator for SimplePaths<'_, P, T> {
    type Item = Result<PathOf<P>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.given.is_none() && self.under_way.is_none() && self.branches.is_empty() {
            return None;
        }
        let outcome = self.next_within(&Limits::none());
        if outcome.is_err() {
            self.branches.clear();
            self.under_way = None;
        }
        outcome.map(Outcome::into_solution).transpose()
    }
}

/// The greatest comes out first: the cheapest, and among those one that needs no more search.
impl<P: Problem> Ord for Branch<P> {
    fn cmp(&self, other: &Self) -> Ordering {
        compare(other.least, self.least)
            .then(self.is_searched.cmp(&other.is_searched))
            .then(other.order.cmp(&self.order))
    }
}

impl<P: Problem> PartialOrd for Branch<P> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<P: Problem> PartialEq for Branch<P> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<P: Problem> Eq for Branch<P> {}
