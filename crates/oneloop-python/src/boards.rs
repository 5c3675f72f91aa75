//! Sliding tiles and sliding blocks.

use std::sync::{Arc, Mutex};

use oneloop::Limits;
use oneloop_files::cache_folder;
use oneloop_puzzle::{Board, Effort, Goal, Preparation, Request, Size, Solver, film, pushes};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answer::{Answer, timed};
use crate::error::{Result, bad_input, raised, shielded};
use crate::pool::locked;
use crate::settings::{Settings, named};

/// The last solver and what it was made for, so that a loop over boards builds its tables once.
static LAST_SOLVER: Mutex<Option<(String, Arc<Solver>)>> = Mutex::new(None);

fn solver(
    wanted: &Preparation,
    goal: &Board,
    board: &Board,
    limits: &Limits,
) -> Result<Arc<Solver>> {
    let purpose = format!("{wanted:?} {goal:?}");
    if let Some((_, solver)) = locked(&LAST_SOLVER).as_ref().filter(|last| last.0 == purpose) {
        return Ok(Arc::clone(solver));
    }
    let solver = Arc::new(wanted.solver(goal, [board], limits)?);
    // One for an unsolvable board, or one that met a limit, lacks the tables.
    if board.can_reach(goal) && solver.fallback().is_none() {
        *locked(&LAST_SOLVER) = Some((purpose, Arc::clone(&solver)));
    }
    Ok(solver)
}

fn goal_of(text: &str, size: Size) -> PyResult<Board> {
    if let Some(goal) = Goal::named(text) {
        return Ok(goal.board(size));
    }
    shielded(|| Board::parse(text, Some(size)))?.map_err(|error| {
        let names: Vec<_> = Goal::ALL.iter().map(|goal| goal.name()).collect();
        bad_input(format!("the goal is not one of {}, nor a board: {error}", names.join(", ")))
    })
}

#[pyfunction]
pub(crate) fn solve_puzzle(
    board: &str,
    goal: &str,
    size: Option<(usize, usize)>,
    heuristic: Option<&str>,
    metric: &str,
    optimal: bool,
    options: &Bound<'_, PyDict>,
) -> PyResult<Answer> {
    let settings = Settings::of_search(options, &[])?;
    let effort = Effort::asked(optimal, settings.time_limit.is_some(), settings.options.choice);
    let size = size.map(|(width, height)| Size::new(width, height)).transpose().map_err(raised)?;
    let mut request = Request::new(shielded(|| Board::parse(board, size))?.map_err(raised)?);
    let goal = goal_of(goal, request.board.size())?;
    request.effort = effort.map_err(raised)?;
    (request.metric, request.options) = (named("metric", metric)?, settings.options.clone());
    let mut wanted = Preparation::default();
    wanted.heuristic = heuristic.map(|name| named("heuristic", name)).transpose()?;
    (wanted.effort, wanted.metric) = (request.effort, request.metric);
    (wanted.cache, wanted.options) = (cache_folder(), request.options.clone());
    settings.run("solving", move |limits: &Limits<'_>| {
        let solver = solver(&wanted, &goal, &request.board, limits)?;
        let answer = timed(|| request.solve(&solver, limits, &mut ()))?;
        Ok(Answer::new(&answer)?.drawn_by(move || {
            let pushes = pushes(answer.details.moves.as_ref()?, request.metric);
            film(&request.board, &goal, &pushes).animation().ok()
        }))
    })
}

#[pyfunction]
pub(crate) fn solve_blocks(
    board: &str,
    goal: Option<&str>,
    rules: &str,
    car: Option<char>,
    exit: Option<&str>,
    metric: &str,
    options: &Bound<'_, PyDict>,
) -> PyResult<Answer> {
    let settings = Settings::of_search(options, &[])?;
    let mut reader = oneloop_blocks::PuzzleReader::default();
    (reader.goal, reader.rules) = (goal.map(str::to_owned), named("rules", rules)?);
    (reader.car, reader.exit) = (car, exit.map(|side| named("exit", side)).transpose()?);
    let puzzle = shielded(|| reader.parse(board))?.map_err(raised)?;
    let mut request = oneloop_blocks::Request::default();
    (request.metric, request.options) = (named("metric", metric)?, settings.options.clone());
    settings.run("solving", move |limits: &Limits<'_>| {
        let answer = timed(|| request.solve(&puzzle, limits, &mut ()))?;
        Ok(Answer::new(&answer)?
            .drawn_by(move || puzzle.film(answer.details.actions.as_ref()?).animation().ok()))
    })
}
