use oneloop::{AStar, BreadthFirst, DepthFirst, Dijkstra, Greedy, Limits, Signal, Status, search};
use oneloop_grid::{
    FlowField, Grid, Map, MapFile, MapReader, Method, Moves, Pathfinder, Point, Request, Route,
    Rules, WALL, Walk, Workspace,
};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::oracle::{costs_from, each_grid, is_close, random_cell, random_open_cell, walk};

fn check_queries(rng: &mut ChaCha8Rng, grid: &Grid, finder: &mut Pathfinder, methods: &[Method]) {
    let (map, rules) = (grid.map(), grid.rules());
    let from = random_open_cell(rng, map);
    let costs = costs_from(map, rules, from);
    for _ in 0..12 {
        let to = random_open_cell(rng, map);
        for &method in methods {
            finder.start(grid, from, &[to], method).unwrap();
            let status = finder.advance(grid, &Limits::none()).unwrap();
            let context = || format!("{method:?} under {rules:?} from {from} to {to} on {map:?}");
            assert_eq!(status == Status::Solved, costs.contains_key(&to), "{}", context());
            if let Some(&least) = costs.get(&to) {
                let route = finder.route();
                assert_eq!((route.cells().first(), route.cells().last()), (Some(&from), Some(&to)));
                assert!(is_close(walk(map, rules, route), least), "{}", context());
            }
        }
    }
}

#[test]
fn every_method_finds_the_least_cost_before_and_after_edits() {
    let methods = [Method::Auto, Method::AStar, Method::Jps, Method::JpsPlus];
    let mut finder = Pathfinder::default();
    each_grid(250, 1, |rng, mut grid| {
        let kept = random_open_cell(rng, grid.map());
        for round in 0..4 {
            if round % 3 == 0 {
                assert_eq!(grid.build_tables(&Signal::new()), Ok(None));
            }
            check_queries(rng, &grid, &mut finder, &methods);
            for _ in 0..8 {
                let cost = if rng.random() { WALL } else { grid.map().cost(kept) };
                let cell = random_cell(rng, grid.map());
                if cell != kept {
                    grid.set(cell, cost).unwrap();
                }
            }
        }
    });
}

#[test]
fn boxes_cut_off_no_cheapest_path_and_open_from_a_file() {
    let (mut finder, folder) = (Pathfinder::default(), tempfile::tempdir().unwrap());
    each_grid(300, 1, |rng, mut grid| {
        assert_eq!(grid.build_boxes(rng.random_range(1..3), &Signal::new()), Ok(None));
        if rng.random_bool(0.1) {
            let path = folder.path().join("tables");
            MapFile::new(grid.map().clone(), None, None, Moves::Four)
                .save_prepared(&grid, &path)
                .unwrap();
            let file = MapReader::default().read(&path).unwrap();
            let mut edited = file.clone();
            edited.map.set(Point::new(0, 0), 9).unwrap();
            assert!(!edited.into_grid(grid.rules()).unwrap().has_boxes());
            grid = file.into_grid(grid.rules()).unwrap();
        }
        assert!(grid.has_boxes());
        (0..3).for_each(|_| check_queries(rng, &grid, &mut finder, &[Method::JpsBb]));
    });
}

#[test]
fn a_query_with_boxes_passes_the_checker_and_a_stopped_build_keeps_them() {
    each_grid(30, 1, |rng, mut grid| {
        let stopped = Signal::new();
        stopped.raise(oneloop::Limit::Time);
        assert_eq!(grid.build_boxes(1, &Signal::new()), Ok(None));
        assert!(grid.build_boxes(1, &stopped).unwrap().is_some() && grid.has_boxes());
        for _ in 0..4 {
            let [from, to] = [(); 2].map(|()| random_open_cell(rng, grid.map()));
            let mut request = oneloop_grid::Request::new(from, to);
            request.options.check = true;
            let answer = request.solve(
                &grid,
                &mut oneloop_grid::Workspace::default(),
                &Limits::none(),
                &mut (),
            );
            assert!(answer.is_ok(), "from {from} to {to} on {:?}", grid.map());
        }
    });
}

#[test]
fn tables_of_version_one_open() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/maze-v1.tables");
    let file = MapReader::default().read(path.as_ref()).unwrap();
    assert_eq!((file.start, file.goal), (Some(Point::new(0, 0)), Some(Point::new(7, 4))));
    let grid = file.into_grid(Rules::EIGHT_WAYS).unwrap();
    let mut finder = Pathfinder::default();
    let route = finder.find(&grid, Point::new(0, 0), Point::new(7, 4)).unwrap();
    assert_eq!((grid.has_boxes(), route.unwrap().cost()), (true, 15.0));
}

#[test]
fn mud_is_weighed_before_and_after_edits() {
    let mut finder = Pathfinder::default();
    let methods = [Method::Auto, Method::AStar, Method::Jps, Method::JpsPlus];
    for most_cost in [2, 9, 300_000] {
        each_grid(100, most_cost, |rng, mut grid| {
            for _ in 0..2 {
                assert_eq!(grid.build_tables(&Signal::new()), Ok(None));
                check_queries(rng, &grid, &mut finder, &methods);
                grid.set(random_cell(rng, grid.map()), WALL).unwrap();
                grid.set(random_cell(rng, grid.map()), 1).unwrap();
            }
        });
    }
}

#[test]
fn a_little_mud_leaves_the_jumps_long() {
    let map = Map::from_fn(200, 200, |cell| if cell == Point::new(190, 10) { 5 } else { 1 });
    let (grid, mut finder) = (Grid::new(map.unwrap(), Rules::EIGHT_WAYS), Pathfinder::default());
    finder.find(&grid, Point::new(0, 0), Point::new(120, 199)).unwrap();
    assert!(finder.statistics().expanded < 5);
}

#[test]
fn the_classic_strategies_claim_only_what_holds() {
    each_grid(60, 3, |rng, grid| {
        let (from, to) = (random_open_cell(rng, grid.map()), random_open_cell(rng, grid.map()));
        let least = costs_from(grid.map(), grid.rules(), from).get(&to).copied();
        let problem = Walk::new(&grid, to);
        let outcomes = [
            search(&problem, from, BreadthFirst),
            search(&problem, from, DepthFirst),
            search(&problem, from, Dijkstra),
            search(&problem, from, Greedy),
            search(&problem, from, AStar),
        ];
        for outcome in outcomes.map(Result::unwrap) {
            assert_eq!(outcome.solution().is_some(), least.is_some());
            if let (Some(path), Some(least)) = (outcome.solution(), least) {
                let cost = walk(grid.map(), grid.rules(), &Route::through(&grid, &path.states));
                assert!(is_close(cost, least) || !outcome.is_optimal());
            }
        }
    });
}

#[test]
fn several_goals_and_flow_fields_lead_to_the_nearest() {
    let mut finder = Pathfinder::default();
    each_grid(60, 4, |rng, grid| {
        let (map, rules) = (grid.map(), grid.rules());
        let count = [2, 5, 50][rng.random_range(0..3)];
        let goals: Vec<_> = (0..count).map(|_| random_open_cell(rng, map)).collect();
        let from = random_open_cell(rng, map);
        let costs = costs_from(map, rules, from);
        let least = goals.iter().filter_map(|goal| costs.get(goal).copied()).reduce(f64::min);

        finder.start(&grid, from, &goals, Method::Auto).unwrap();
        let status = finder.advance(&grid, &Limits::none()).unwrap();
        let field = FlowField::new(&grid, &goals).unwrap();
        assert_eq!(status == Status::Solved, least.is_some());
        assert_eq!(field.cost(from).is_some(), least.is_some());
        let Some(least) = least else { return };
        let next = |&cell: &_| Some(Point::moved(cell, field.direction(cell)?, 1));
        let flow: Vec<_> = std::iter::successors(Some(from), next).collect();
        assert!(goals.contains(flow.last().unwrap()));
        assert!(is_close(walk(map, rules, finder.route()), least));
        assert!(is_close(walk(map, rules, &Route::through(&grid, &flow)), least));
        assert_eq!(field.cost(from), Some(Route::through(&grid, &flow).cost()));
        assert_eq!(field.cost(from), Some(finder.route().cost()));
    });
}

#[test]
fn the_nearest_cells_are_the_closest_reachable_ones() {
    each_grid(60, 1, |rng, mut grid| {
        let from = random_open_cell(rng, grid.map());
        for _ in 0..10 {
            let cell = random_cell(rng, grid.map());
            grid.set(cell, if cell == from { 1 } else { WALL }).unwrap();
        }
        let target = random_cell(rng, grid.map());
        let mut cells: Vec<_> = costs_from(grid.map(), grid.rules(), from).into_keys().collect();
        let squared =
            |cell: &Point| cell.x.abs_diff(target.x).pow(2) + cell.y.abs_diff(target.y).pow(2);
        let least = cells.iter().map(squared).min().unwrap();
        cells.retain(|cell| squared(cell) == least);
        cells.sort_by_key(|cell| (cell.y, cell.x));
        assert_eq!(grid.nearest_reachable(from, target).unwrap(), cells);
    });
}

#[test]
fn the_checker_finds_no_fault() {
    each_grid(6, 9, |rng, grid| {
        let [from, to] = [(); 2].map(|()| random_open_cell(rng, grid.map()));
        let walk = Walk::new(&grid, to);
        let report = oneloop::check::Checker::new(&walk, from).indexed().reversible().run();
        assert!(report.findings.is_empty(), "{report}");
    });
}

#[test]
fn a_lazy_grid_answers_as_a_prepared_one_does() {
    let (mut workspace, mut finder) = (Workspace::default(), Pathfinder::default());
    each_grid(300, 3, |rng, grid| {
        let (from, to) = (random_open_cell(rng, grid.map()), random_open_cell(rng, grid.map()));
        let lazy = || Grid::lazy(grid.map().clone(), grid.rules());
        for limits in [Limits::none(), Limits::none().expansions(2)] {
            let answers = [&grid, &lazy()].map(|grid| {
                let answer = Request::new(from, to).solve(grid, &mut workspace, &limits, &mut ());
                serde_json::to_string(&answer.unwrap()).unwrap()
            });
            assert_eq!(answers[0], answers[1]);
        }
        let mut edited = lazy();
        for _ in 0..6 {
            let cell = Some(random_cell(rng, grid.map())).filter(|&cell| cell != from);
            cell.map(|cell| edited.set(cell, rng.random_range(0..3))).transpose().unwrap();
        }
        check_queries(rng, &edited, &mut finder, &[Method::Auto, Method::Jps]);
    });
}
