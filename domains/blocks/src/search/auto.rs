//! What `auto` does: the fewest moves where they can be proved, and otherwise a short solution.

use oneloop::strategy::EarlyBreadthFirst;
use oneloop::{
    Folded, Heuristic, Limit, Limits, Node, Outcome, OutcomeOf, Path, Problem, Search, Status,
    Sweep, by_priority,
};
use oneloop_solve::{Choice, Domain, Driver, Error};

use super::cars::Cars;
use super::{Position, Sliding};
use crate::board::{Board, Piece};
use crate::word::Word;

/// Each stage's expansions, times the bytes of a position: 4, 16 and 64 million on a usual board.
const BREADTH_FIRST: u64 = 128 << 20;
const NEAREST_FIRST: u64 = 512 << 20;
const LAYERS: u64 = 2 << 30;

/// How many steps the named pieces are from home. That may be more than their moves.
struct StepsFromHome;

impl<'p, W: Word, const PLANES: usize> Heuristic<Folded<&'p Sliding<W, PLANES>>> for StepsFromHome {
    fn estimate(
        &mut self,
        forms: &Folded<&'p Sliding<W, PLANES>>,
        node: &Node<'_, Folded<&'p Sliding<W, PLANES>>>,
    ) -> Option<u32> {
        Some(forms.0.steps_from_home(node.state).sum())
    }

    fn is_admissible(&self, _: &Folded<&'p Sliding<W, PLANES>>) -> bool {
        false
    }
}

impl<W: Word, const PLANES: usize> Sliding<W, PLANES> {
    /// Breadth-first while that is cheap. Then some solution, so that a limit leaves one, and then a
    /// sweep of layers for the proof.
    pub(crate) fn auto(
        driver: &mut Driver<'_>,
        problem: &Self,
        start: Position<W, PLANES>,
    ) -> Result<OutcomeOf<Self>, Error> {
        let limits = driver.limits();
        let budget = |work: u64| work / size_of::<Position<W, PLANES>>() as u64;
        driver.choose(Choice::Bfs);
        let first = problem.breadth_first(driver, start, &limits.at_most(budget(BREADTH_FIRST)))?;
        let mut work = first.statistics();
        let is_too_large =
            matches!(first.status(), Status::Stopped(Limit::Expansions | Limit::Memory));
        if !is_too_large || limits.after(work.expanded).reached().is_some() {
            return Ok(first);
        }
        driver.set_limits(limits.after(work.expanded).at_most(budget(NEAREST_FIRST)));
        driver.choose(Choice::Greedy);
        let some = Self::nearest_first(driver, problem, start)?;
        work += some.statistics();
        if some.status() == Status::Unsolvable {
            return Ok(some.with_statistics(work));
        }
        let left = limits.after(work.expanded);
        let left = if some.solution().is_some() { left.at_most(budget(LAYERS)) } else { left };
        let swept = Folded(problem).solve(&start, |forms, form| {
            Sweep::new(forms, form).threads(driver.threads()).run(&left)
        })?;
        work += swept.statistics();
        if swept.solution().is_none() && some.solution().is_some() {
            return Ok(some.with_statistics(work));
        }
        driver.choose(Choice::LAYERS);
        Ok(swept.with_statistics(work))
    }

    /// Greedy, but with ties broken by the fewest moves, which keeps the solution short.
    pub(crate) fn nearest_first(
        driver: &mut Driver<'_>,
        problem: &Self,
        start: Position<W, PLANES>,
    ) -> Result<OutcomeOf<Self>, Error> {
        let (draw, name) = (|state: &_| problem.draw(state), |shift: &_| problem.name(shift));
        let strategy = by_priority::<u32, _, _>(|node| (node.estimate, node.cost));
        Ok(Folded(problem).solve(&start, |forms, form| {
            let search = Search::of(forms, strategy).with_heuristic(StepsFromHome);
            search.with_observer(driver.observer_naming(&draw, &name)).solve(
                forms,
                form,
                &driver.limits(),
            )
        })?)
    }

    fn breadth_first(
        &self,
        driver: &Driver<'_>,
        start: Position<W, PLANES>,
        limits: &Limits<'_>,
    ) -> Result<OutcomeOf<Self>, oneloop::Error> {
        let (draw, name) = (|state: &_| self.draw(state), |shift: &_| self.name(shift));
        macro_rules! run {
            ($problem:expr, $start:expr, $draw:expr, $name:expr) => {
                Search::of($problem, EarlyBreadthFirst)
                    .with_observer(driver.observer_naming(&$draw, &$name))
                    .solve($problem, $start, limits)
            };
        }
        match Cars::new(&self.puzzle, self.metric).filter(|_| start == self.start) {
            Some(cars) => {
                let name = |drive: &_| self.name(&cars.shift(*drive));
                let draw = |places: &u64| format!("{:#}", self.parked(&cars, *places));
                let outcome: Outcome<_, _, _> = run!(&cars, cars.start, draw, name)?;
                Ok(outcome.map_path(|path| {
                    let actions: Vec<_> =
                        path.actions.iter().map(|&drive| cars.shift(drive)).collect();
                    let mut states = vec![start];
                    for (step, shift) in actions.iter().enumerate() {
                        states.push(self.apply_action(&states[step], shift));
                    }
                    Path { states, actions, cost: path.cost }
                }))
            }
            None if self.has_mirror_images() => {
                Folded(self).solve(&start, |forms, form| run!(forms, form, draw, name))
            }
            None => run!(self, start, draw, name),
        }
    }

    fn parked(&self, cars: &Cars, places: u64) -> Board {
        let pieces = self.puzzle.board.pieces.iter().zip(cars.cells(places));
        let pieces = pieces.map(|(&piece, cells)| Piece { cells, ..piece }).collect();
        Board { pieces, ..self.puzzle.board.clone() }
    }
}
