//! Sliding tiles and sliding blocks.

use oneloop::Limits;
use oneloop_blocks::Blocks;
use oneloop_draw::Layout;
use oneloop_files::Source;
use oneloop_host::cache_folder;
use oneloop_puzzle::{
    Effort, Goal, Metric, Preparation, Puzzle, Request, Size, SolverCache, pushes, random_boards,
};
use oneloop_solve::Domain;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answer::{Answer, timed};
use crate::error::{raised, shielded};
use crate::settings::{Settings, named};

static SOLVERS: SolverCache = SolverCache::new();

/// A board or else a scramble, the goal, and the width and height.
type Given = (Option<String>, Option<String>, String, Option<(usize, usize)>);

fn puzzle_of((board, scramble, goal, size): &Given) -> PyResult<Puzzle> {
    let size = size.map(|(width, height)| Size::new(width, height)).transpose().map_err(raised)?;
    let read = || match scramble {
        Some(moves) => Puzzle::scrambled(moves, goal, size),
        None => Puzzle::parse(board.as_deref().unwrap_or_default(), goal, size),
    };
    shielded(read)?.map_err(raised)
}

fn request_for(
    puzzle: &Puzzle,
    metric: &str,
    optimal: bool,
    settings: &Settings<'_>,
) -> PyResult<(Request, Preparation)> {
    let effort = Effort::asked(optimal, settings.time_limit.is_some(), settings.options.choice);
    let (mut request, mut wanted) = (Request::of(puzzle), Preparation::default());
    request.effort = effort.map_err(raised)?;
    (request.metric, request.options) = (named("metric", metric)?, settings.options.clone());
    (wanted.effort, wanted.metric) = (request.effort, request.metric);
    (wanted.cache, wanted.options) = (cache_folder(), request.options.clone());
    Ok((request, wanted))
}

#[pyfunction]
#[expect(clippy::needless_pass_by_value, reason = "PyO3 hands it over")]
pub(crate) fn solve_puzzle(
    given: Given,
    heuristic: Option<&str>,
    metric: &str,
    optimal: bool,
    all: bool,
    options: &Bound<'_, PyDict>,
) -> PyResult<Answer> {
    let (settings, puzzle) = (Settings::of_search(options, &[])?, puzzle_of(&given)?);
    let (mut request, mut wanted) = request_for(&puzzle, metric, optimal || all, &settings)?;
    wanted.heuristic = heuristic.map(|name| named("heuristic", name)).transpose()?;
    request.all = all;
    settings.run("solving", move |limits: &Limits<'_>| {
        let solver = SOLVERS.solver(&wanted, puzzle.goal(), puzzle.board(), limits)?;
        let answer = timed(|| request.solve(&solver, limits, &mut ()))?;
        Ok(Answer::new(&answer)?.drawn_by(move || {
            puzzle.film(&pushes(answer.details.moves.as_ref()?, request.metric)).animation().ok()
        }))
    })
}

#[pyfunction]
#[expect(clippy::needless_pass_by_value, reason = "PyO3 hands it over")]
pub(crate) fn verify_puzzle(
    given: Given,
    moves: &str,
    metric: &str,
    optimal: bool,
    options: &Bound<'_, PyDict>,
) -> PyResult<Answer> {
    let (settings, puzzle) = (Settings::of_work(options)?, puzzle_of(&given)?);
    let (request, wanted) = request_for(&puzzle, metric, optimal, &settings)?;
    let verdict = puzzle.verify(moves, request.metric).map_err(raised)?;
    settings.run("solving", move |limits: &Limits<'_>| {
        if !verdict.valid {
            return Answer::new(&verdict);
        }
        let solver = SOLVERS.solver(&wanted, puzzle.goal(), puzzle.board(), limits)?;
        let answer = request.solve(&solver, limits, &mut ())?;
        Answer::new(&verdict.compared_with(&answer, request.metric))
    })
}

#[pyfunction]
#[expect(clippy::needless_pass_by_value, reason = "PyO3 hands it over")]
pub(crate) fn count_puzzle(
    given: Given,
    metric: &str,
    options: &Bound<'_, PyDict>,
) -> PyResult<Answer> {
    let (settings, puzzle) = (Settings::of_work(options)?, puzzle_of(&given)?);
    let (metric, threads) = (named::<Metric>("metric", metric)?, settings.options.threads);
    settings.run("counting", move |limits: &Limits<'_>| {
        Answer::new(&puzzle.count(metric, threads, limits)?)
    })
}

#[pyfunction]
pub(crate) fn random_puzzles(
    size: (usize, usize),
    goal: &str,
    count: usize,
    seed: u64,
    moves: Option<u32>,
    options: &Bound<'_, PyDict>,
) -> PyResult<Vec<String>> {
    let settings = Settings::of_work(options)?;
    let goal = Size::new(size.0, size.1).and_then(|size| Goal::read(goal, size)).map_err(raised)?;
    let options = settings.options.clone();
    settings.run("finding boards", move |limits: &Limits<'_>| {
        let Some(moves) = moves else {
            return Ok(random_boards(&goal, seed).take(count).map(|it| it.to_string()).collect());
        };
        let (mut wanted, threads) = (Preparation::for_boards_needing(moves), options.threads);
        (wanted.cache, wanted.options) = (cache_folder(), options);
        let solver = SOLVERS.solver(&wanted, &goal, &goal, limits)?;
        let boards = solver.boards_needing(moves, seed, threads, limits).take(count);
        boards.map(|board| Ok(board?.to_string())).collect()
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
