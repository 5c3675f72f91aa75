//! One query under one strategy.

use std::fmt::Debug;

use oneloop::check::Checker;
use oneloop::frontier::{Frontier, Radix};
use oneloop::store::{Dense, Store};
use oneloop::{Bidirectional, Indexed, Limit, Outcome, Path, Statistics, Status};
use oneloop_harness::{Answer, Choice, Job, Result, words};

use super::drawing::draw;
use crate::pathfinder::{Driver, GridSearch};
use crate::{Direction, Error, Expansions, Grid, Method, Pathfinder, Picture, Point, Route, Walk};

#[derive(Clone, Copy, Debug)]
pub(super) struct Asked {
    pub(super) from: Point,
    pub(super) to: Point,
    pub(super) nearest: bool,
}

/// A thread's buffers.
#[derive(Default)]
pub(super) struct Worker {
    finder: Pathfinder,
    store: Dense<Direction, u64>,
    both_ends: Bidirectional<Dense<Direction, u64>, Radix<u64>>,
}

/// An outcome whose path is every cell of a route, with its plain cost.
type Found = Outcome<Point, (), f64>;

/// A search's observer under `--svg`.
type Watcher<'a> = Option<&'a mut Expansions>;

fn as_path(route: &Route) -> Path<Point, (), f64> {
    let steps = route.cells().len().saturating_sub(1);
    Path { states: route.cells().to_vec(), actions: vec![(); steps], cost: route.cost() }
}

fn found<A>(grid: &Grid, outcome: Outcome<Point, A, u64>) -> Found {
    outcome.map_path(|path| as_path(&Route::through(grid, &path.states)))
}

fn pairs(cells: impl Iterator<Item = Point>) -> Vec<[u32; 2]> {
    cells.map(|cell| [cell.x, cell.y]).collect()
}

impl Asked {
    pub(super) fn check(&self, grid: &Grid) -> Result<(), Error> {
        grid.map().check_end(self.from)?;
        if self.nearest { grid.map().check_on_map(self.to) } else { grid.map().check_end(self.to) }
    }
}

impl Worker {
    pub(super) fn answer(
        &mut self,
        grid: &Grid,
        Asked { from, to, nearest }: Asked,
        picture: Option<&mut Picture<'_>>,
        job: &mut Job<'_>,
    ) -> Result<Answer> {
        job.set_cost_unit(grid.rules().cost_unit() as f64);
        let mut goals = if nearest { grid.nearest_reachable(from, to)? } else { vec![to] };
        let mut expansions = picture.is_some().then(Expansions::default);
        let (strategy, outcome) = self.search(grid, from, &mut goals, expansions.as_mut(), job)?;
        let mut answer = job.answer(&outcome).strategy(strategy);

        let cells = outcome.solution().or(outcome.partial()).map_or(&[][..], |path| &path.states);
        let route = Route::through(grid, cells);
        if let (Some(picture), Some(expansions)) = (picture, expansions) {
            let title = if job.choice() == Choice::Auto {
                format!("auto ({strategy})")
            } else {
                strategy.to_owned()
            };
            picture.add(&title, &caption(&outcome), expansions, route.clone());
        }
        answer = answer.text(|| draw(grid, cells, from, to)).brief(|| format!("{from} to {to}"));
        let path = pairs(cells.iter().copied());
        Ok(match (outcome.status(), cells.last()) {
            (Status::Solved, Some(&end)) => {
                answer = answer
                    .field("path", &path)
                    .field("turning_points", &pairs(route.turning_points()));
                answer = answer.field("reached_goal", &nearest.then_some(end == to));
                if end == to {
                    answer
                } else {
                    answer.note(format_args!(
                        "{to} cannot be reached; {end} is the closest cell that can."
                    ))
                }
            }
            (Status::Unsolvable, _) => answer.note(format_args!(
                "Walls separate {from} from {to}; --nearest goes as close as it can."
            )),
            (_, end) => answer.field("partial_path", &end.map(|_| path)),
        })
    }

    fn search(
        &mut self,
        grid: &Grid,
        from: Point,
        goals: &mut Vec<Point>,
        watcher: Watcher<'_>,
        job: &mut Job<'_>,
    ) -> Result<(&'static str, Found)> {
        goals.sort_unstable();
        let method = match job.choice() {
            Choice::Auto => Some(Method::Auto),
            Choice::AStar => Some(Method::AStar),
            Choice::Own("jps") => Some(Method::Jps),
            Choice::Own("jps-plus") => Some(Method::JpsPlus),
            _ => None,
        };
        if goals.len() > 1 && matches!(method, Some(Method::Jps | Method::JpsPlus)) {
            // Jumps take one goal, so A* says which of the equally close cells is cheapest to reach.
            self.finder.start(grid, from, goals, Method::AStar)?;
            self.finder.advance(grid, &job.limits())?;
            *goals = self
                .finder
                .route()
                .cells()
                .last()
                .filter(|end| goals.contains(end))
                .map_or(vec![goals[0]], |&end| vec![end]);
        }
        let method = method.map(|method| method.resolve(grid, goals.len())).transpose()?;
        let strategy = method.map_or(job.choice().name(), |method| match method {
            Method::Jps => "jps",
            Method::JpsPlus => "jps-plus",
            _ => "astar",
        });
        let walk = Walk::to_any(grid, goals);
        if method.is_none() {
            job.check(|| Checker::new(&walk, from).indexed().reversible())?;
        }
        let from_both_ends = strategy == "bidirectional";
        let stores = if from_both_ends { 2 } else { 1 };
        let outcome = match method {
            _ if !grid.may_reach(from, goals[0]) => Outcome::unsolvable(Statistics::default()),
            _ if !job.limits().allows(stores * Dense::least_memory(&walk)) => {
                Outcome::stopped(Limit::Memory, None, Statistics::default())
            }
            Some(method) => {
                self.finder.start(grid, from, goals, method)?;
                self.find(grid, watcher, job)?
            }
            None if from_both_ends => self.search_both_ends(grid, &walk, from, watcher, job)?,
            None => found(grid, job.setup(&walk, &mut self.store).observer(watcher).run(from)?),
        };
        Ok((strategy, outcome))
    }

    fn find(&mut self, grid: &Grid, watcher: Watcher<'_>, job: &mut Job<'_>) -> Result<Found> {
        let status = if watcher.is_some() || job.tracer().is_some() || job.wants_check() {
            self.finder.advance_by(grid, Watched { watcher, job })?
        } else {
            self.finder.advance(grid, &job.limits())?
        };
        let (path, statistics) = (as_path(self.finder.route()), self.finder.statistics());
        Ok(match status {
            Status::Solved => Outcome::solved(path, true, statistics),
            Status::Stopped(limit) => Outcome::stopped(limit, Some(path), statistics),
            _ => Outcome::unsolvable(statistics),
        })
    }

    fn search_both_ends(
        &mut self,
        grid: &Grid,
        walk: &Walk<'_>,
        from: Point,
        watcher: Watcher<'_>,
        job: &Job<'_>,
    ) -> Result<Found> {
        let watcher = std::cell::RefCell::new(watcher);
        let observer = || (&watcher, job.tracer());
        let mut search = std::mem::take(&mut self.both_ends).with_observers(observer(), observer());
        search.start(walk, [from])?;
        let outcome = search.run(walk, &job.limits())?;
        self.both_ends = search.with_observers((), ());
        Ok(found(grid, outcome))
    }
}

/// A [`Pathfinder`]'s search under `--svg`, `--trace` or `--check`.
struct Watched<'a, 'j> {
    watcher: Watcher<'a>,
    job: &'a mut Job<'j>,
}

impl Driver for Watched<'_, '_> {
    type Error = oneloop_harness::Error;

    fn drive<P, F>(
        self,
        search: &mut GridSearch<P::Action, F>,
        problem: &P,
        start: Option<Point>,
    ) -> Result<Status>
    where
        P: Indexed<State = Point, Action: Debug, Cost = u64>,
        F: Frontier<u64, u64> + Default,
    {
        let Self { watcher, job } = self;
        if let Some(start) = start {
            job.check(|| Checker::new(problem, start).indexed())?;
        }
        let mut watched = std::mem::take(search).with_observer((watcher, job.tracer()));
        if let Some(start) = start {
            watched.start(problem, [start])?;
        }
        let status = watched.advance(problem, &job.limits())?;
        *search = watched.with_observer(());
        Ok(status)
    }
}

fn caption(outcome: &Found) -> String {
    let expanded = words::count(outcome.statistics().expanded);
    match outcome.solution() {
        Some(path) => {
            let (cost, steps) = (
                words::decimal((path.cost * 100.0).round() / 100.0),
                words::counted(path.actions.len(), "step"),
            );
            format!(
                "{expanded} expanded, {steps}, cost {cost}{}",
                if outcome.is_optimal() { ", optimal" } else { "" }
            )
        }
        None => format!("{expanded} expanded, no path found"),
    }
}
