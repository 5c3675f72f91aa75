//! Grid maps. A cell is its row and then its column, as in an array.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex};

use oneloop::Limits;
use oneloop_grid::{
    Error, Map, MapReader, Picture, Point, Request, Rules, STRATEGIES, Unit, Workspace,
};
use oneloop_solve::Choice;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answer::{Answer, timed};
use crate::arrays::items;
use crate::error::{bad_input, bad_place, raised, shielded};
use crate::memory_cap::check_room;
use crate::pool::{Pool, locked};
use crate::settings::{Settings, named};

/// On a map of up to this many cells, the default search takes some milliseconds at most.
const SMALL_MAP: u32 = 1 << 18;

/// The most that making a grid takes.
const BYTES_A_CELL: usize = 16;

/// Small maps share their buffers, which a new map would take longer to fill than to search.
static FOR_SMALL_MAPS: LazyLock<Arc<Pool<Workspace>>> = LazyLock::new(Arc::default);

type Cell = (u32, u32);

#[pyclass(frozen, module = "oneloop._native")]
pub(crate) struct Grid {
    /// A search keeps the one that it began with.
    terrain: Mutex<Arc<oneloop_grid::Grid>>,
    pool: Arc<Pool<Workspace>>,
    #[pyo3(get)]
    marks: (Option<Cell>, Option<Cell>),
    #[pyo3(get)]
    warnings: Vec<String>,
    /// Whether its array has both 0 and infinity.
    #[pyo3(get)]
    has_two_walls: bool,
}

fn cell_of(point: Point) -> Cell {
    (point.y, point.x)
}

/// The library names a cell by `x,y`.
fn refusal(error: Error) -> PyErr {
    match error {
        Error::OffTheMap(at, width, height) => bad_place(format!(
            "{:?} is off the map, which has {height} rows and {width} columns",
            cell_of(at)
        )),
        Error::OnAWall(at) => bad_place(format!("{:?} is a wall", cell_of(at))),
        Error::NoRoom(at) => bad_place(format!("the unit has no room at {:?}", cell_of(at))),
        Error::CellCost(at) => bad_input(format!(
            "the cost of the cell {:?} is not from 0 to {}",
            cell_of(at),
            oneloop_grid::MAX_CELL_COST
        )),
        other => raised(other),
    }
}

impl Grid {
    /// A copy of `plain` with the tables of the strategy. It is kept, unless a cell has been set meanwhile.
    fn with_tables(
        &self,
        plain: &Arc<oneloop_grid::Grid>,
        settings: &Settings<'_>,
    ) -> PyResult<Arc<oneloop_grid::Grid>> {
        let (mut copy, options) = (Arc::clone(plain), settings.options.clone());
        let prepared = settings.run("preparing tables", move |limits: &Limits<'_>| {
            Arc::make_mut(&mut copy).prepare_for(&[], &options, limits)?;
            Ok(copy)
        })?;
        let mut kept = locked(&self.terrain);
        if Arc::ptr_eq(&kept, plain) {
            kept.clone_from(&prepared);
        }
        Ok(prepared)
    }

    fn of_cells<F>(py: Python<'_>, cells: &[F], shape: Cell, rules: Rules) -> PyResult<Self>
    where
        F: Copy + Into<f64> + From<f32> + PartialEq + Sync,
    {
        check_room(cells.len() * BYTES_A_CELL)?;
        let build =
            || Ok(oneloop_grid::Grid::lazy(Map::from_floats(shape.1, shape.0, cells)?, rules));
        let terrain = Arc::new(py.detach(|| shielded(build))?.map_err(refusal)?).into();
        let is_small = cells.len() <= SMALL_MAP as usize;
        let has = |wall: F| {
            cells.chunks(256).any(|some| some.iter().fold(false, |any, cost| any | cost.eq(&wall)))
        };
        Ok(Self {
            terrain,
            pool: if is_small { Arc::clone(&FOR_SMALL_MAPS) } else { Arc::default() },
            marks: (None, None),
            warnings: Vec::new(),
            has_two_walls: has(f32::INFINITY.into()) && has(0.0.into()),
        })
    }
}

#[pymethods]
impl Grid {
    #[new]
    fn new(costs: &Bound<'_, PyAny>, shape: Cell, moves: &str, corners: &str) -> PyResult<Self> {
        let rules = Rules::new(named("moves", moves)?, named("corners", corners)?);
        if costs.getattr(pyo3::intern!(costs.py(), "itemsize"))?.eq(size_of::<f32>())? {
            Self::of_cells(costs.py(), &items::<f32>(costs)?, shape, rules)
        } else {
            Self::of_cells(costs.py(), &items::<f64>(costs)?, shape, rules)
        }
    }

    #[staticmethod]
    fn read(
        path: PathBuf,
        reading: (String, Option<bool>, bool, String),
        moves: Option<&str>,
        corners: &str,
        options: &Bound<'_, PyDict>,
    ) -> PyResult<Self> {
        let moves = moves.map(|moves| named("moves", moves)).transpose()?;
        let (wall, has_header, is_one_map, encoding) = reading;
        let reader = MapReader::default()
            .with_walls(&wall)
            .with_header(has_header)
            .with_one_map(is_one_map)
            .with_encoding(encoding.parse().map_err(raised)?);
        let corners = named("corners", corners)?;
        Settings::of_work(options)?.run("reading", move |_: &Limits<'_>| {
            let file = reader.read(&path)?;
            let rules = Rules::new(moves.unwrap_or(file.moves), corners);
            Ok(Self {
                pool: Arc::default(),
                marks: (file.start.map(cell_of), file.goal.map(cell_of)),
                warnings: file.warnings.clone(),
                has_two_walls: false,
                terrain: Arc::new(file.into_grid(rules)?).into(),
            })
        })
    }

    #[getter]
    fn shape(&self) -> Cell {
        let grid = locked(&self.terrain);
        (grid.map().height(), grid.map().width())
    }

    #[pyo3(signature = (cell, cost, /))]
    fn set(&self, cell: Cell, cost: f64) -> PyResult<()> {
        let (mut grid, cell) = (locked(&self.terrain), Point::new(cell.1, cell.0));
        let counted = grid.map().counted(cost).ok_or_else(|| {
            bad_input(format!(
                "{cost} is no cost from 0 to {}, or has more decimals than this map's costs",
                oneloop_grid::MAX_CELL_COST
            ))
        })?;
        Arc::make_mut(&mut grid).set(cell, counted).map_err(refusal)
    }

    /// The answer, and its path if it has one.
    fn route(
        &self,
        ends: [Cell; 2],
        nearest: bool,
        any_angle: bool,
        unit_size: u32,
        options: &Bound<'_, PyDict>,
    ) -> PyResult<(Answer, Option<Vec<Cell>>)> {
        let settings = Settings::of_search(options, STRATEGIES)?;
        let [from, to] = ends.map(|(row, column)| Point::new(column, row));
        let mut request = Request::new(from, to);
        (request.nearest, request.any_angle) = (nearest, any_angle);
        request.unit = Unit::default().with_size(unit_size);
        request.options = settings.options.clone();
        let (mut grid, pool) = (Arc::clone(&locked(&self.terrain)), Arc::clone(&self.pool));
        shielded(|| request.check(&grid))?.map_err(refusal)?;
        if grid.lacks_tables_for(request.options.choice) {
            grid = self.with_tables(&grid, &settings)?;
        }
        let (choice, (rows, columns)) = (request.options.choice, self.shape());
        let is_long = choice != Choice::Auto || any_angle || rows * columns > SMALL_MAP;

        settings.run_if_long(is_long, "searching", move |limits: &Limits<'_>| {
            let answer =
                pool.lend(|buffers| timed(|| request.solve(&grid, buffers, limits, &mut ())))?;
            let cells = answer.details.route.cells().iter().copied().map(cell_of);
            let path = answer.details.is_whole.then(|| cells.collect());
            let answer = Arc::new(answer);
            let own = Arc::clone(&answer);
            let drawn =
                Answer::written_by(move || serde_json::to_string(&*own)).drawn_by(move || {
                    let mut picture = Picture::new(grid.map(), from, to);
                    picture.add_answer(choice, &answer);
                    Some(picture.to_string())
                });
            Ok((drawn, path))
        })
    }
}
