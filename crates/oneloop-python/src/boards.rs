//! Sliding tiles and sliding blocks.

use oneloop::Limits;
use oneloop_blocks::Blocks;
use oneloop_draw::Layout;
use oneloop_files::Source;
use oneloop_host::cache_folder;
use oneloop_puzzle::{Board, Effort, Goal, Preparation, Request, Size, SolverCache, film, pushes};
use oneloop_solve::Domain;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answer::{Answer, timed};
use crate::error::{bad_input, raised, shielded};
use crate::settings::{Settings, named};

static SOLVERS: SolverCache = SolverCache::new();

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
        let solver = SOLVERS.solver(&wanted, &goal, &request.board, limits)?;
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
    car: Option<&str>,
    exit: Option<&str>,
    metric: &str,
    options: &Bound<'_, PyDict>,
) -> PyResult<Answer> {
    let settings = Settings::of_search(options, &Blocks::opt_ins().own_strategies())?;
    let mut given = oneloop_solve::Settings::default();
    for (name, value) in [
        ("goal", goal),
        ("rules", Some(rules)),
        ("car", car),
        ("exit", exit),
        ("metric", Some(metric)),
    ] {
        if let Some(value) = value {
            given.set(name, value);
        }
    }
    let read = || Blocks::read(&Source::new("", board), &given)?.remove(0);
    let (instance, options) = (shielded(read)?.map_err(raised)?, settings.options.clone());
    settings.run("solving", move |limits: &Limits<'_>| {
        let answer = timed(|| instance.solve(&options, limits, &mut ()))?;
        Ok(Answer::new(&answer)?.drawn_by(move || answer.details.svg(Layout::Animation)?.ok()))
    })
}
