//! Queries and routes on a grid that keeps changing.

use oneloop::{Limit, Limits, Signal, Status};
use oneloop_grid::{Grid, Layout, Map, Method, Pathfinder, Point, Rules, WALL, generate};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::any_angle::walk_lines;
use crate::oracle::{Walker, each_grid, is_close, random_cell, walk};

const METHODS: [Method; 5] =
    [Method::AStar, Method::Jps, Method::JpsPlus, Method::JpsBb, Method::AnyAngle];
const PAUSED: Status = Status::Stopped(Limit::Expansions);

fn edit(rng: &mut ChaCha8Rng, grid: &mut Grid, cell: Point) {
    let like = grid.map().cost(random_cell(rng, grid.map()));
    grid.set(cell, [WALL, like, like, 1][rng.random_range(0..4)]).unwrap();
}

#[test]
fn an_answer_holds_for_the_grid_as_it_is_after_edits_between_frames() {
    let (mut finder, mut proved, mut unproved) = (Pathfinder::default(), 0, 0);
    for most_cost in [1, 5] {
        each_grid(120, most_cost, |rng, mut grid| {
            let walker =
                if rng.random_bool(0.3) { Walker::random(rng, grid.map()) } else { Walker::PLAIN };
            for method in METHODS {
                let Some([from, to]) = walker.ends(rng, grid.map()) else { return };
                if method == Method::JpsPlus {
                    grid.build_tables(&Signal::new()).unwrap();
                } else if method == Method::JpsBb {
                    grid.build_boxes(1, &Signal::new()).unwrap();
                }
                finder.start_as(&grid, &walker.unit(), from, &[to], method).unwrap();
                let frame = Limits::none().expansions([1, 5, 40][rng.random_range(0..3)]);
                let mut edits = [1, 1, 3, 300][rng.random_range(0..4)];
                let status = loop {
                    match finder.advance(&grid, &frame).unwrap() {
                        PAUSED if edits > 0 => {
                            let cell = random_cell(rng, grid.map());
                            edit(rng, &mut grid, cell);
                            edits -= 1;
                        }
                        PAUSED => {}
                        status => break status,
                    }
                };
                let least = walker.least_cost(&grid, from, to);
                assert_eq!(status == Status::Solved, least.is_some(), "{method:?}");
                let (Some(least), route) = (least, finder.route()) else { continue };
                assert_eq!((route.cells()[0], route.cells().last()), (from, Some(&to)));
                let own = walker.own_map(grid.map());
                if method == Method::AnyAngle {
                    walk_lines(&own, grid.rules(), route);
                } else if finder.is_optimal() {
                    assert!(is_close(walk(&own, grid.rules(), route), least), "{method:?}");
                    proved += 1;
                } else {
                    assert!(walk(&own, grid.rules(), route) >= least - 1e-6);
                    unproved += 1;
                }
            }
        });
    }
    assert!(proved > 1000 && unproved > 10, "{proved} and {unproved}");
}

#[test]
fn a_door_that_opens_where_boxes_kept_the_search_away_is_not_missed() {
    // The way is round the top of the long wall, until a door opens at its foot, behind the short one.
    let is_wall =
        |Point { x, y }| x == 10 && y > 0 || y == 32 && x < 9 || y == 35 && (1..10).contains(&x);
    let map = Map::from_fn(20, 40, |cell| if is_wall(cell) { WALL } else { 1 }).unwrap();
    let (mut grid, mut finder) = (Grid::new(map, Rules::EIGHT_WAYS), Pathfinder::default());
    let (from, to) = (Point::new(5, 30), Point::new(15, 38));
    grid.build_boxes(1, &Signal::new()).unwrap();
    finder.start(&grid, from, &[to], Method::JpsBb).unwrap();
    assert_eq!(finder.advance(&grid, &Limits::none().expansions(1)), Ok(PAUSED));
    grid.set(Point::new(10, 38), 1).unwrap();
    assert_eq!(finder.advance(&grid, &Limits::none()), Ok(Status::Solved));
    let least = Walker::PLAIN.least_cost(&grid, from, to).unwrap();
    assert!(finder.is_optimal() && is_close(finder.route().cost(), least) && least < 40.0);
}

#[test]
fn an_edit_that_cannot_matter_costs_no_work() {
    // The goal is round a long wall, so the sealed room is well within reach as the crow flies.
    let is_wall = |Point { x, y }| (x == 30 && y < 55) || (x.abs_diff(20).max(y.abs_diff(8)) == 3);
    let map =
        Map::from_fn(60, 60, |cell| if is_wall(cell) { WALL } else { 2 + cell.y / 40 }).unwrap();
    let (from, to, sealed, aside) =
        (Point::new(25, 0), Point::new(35, 0), Point::new(20, 8), Point::new(2, 2));
    for method in METHODS {
        let expanded = |is_edited: bool| {
            let (mut grid, mut finder) =
                (Grid::new(map.clone(), Rules::EIGHT_WAYS), Pathfinder::default());
            grid.set(sealed, WALL).unwrap();
            grid.build_tables(&Signal::new()).unwrap();
            finder.start(&grid, from, &[to], method).unwrap();
            let mut frames = 0;
            while finder.advance(&grid, &Limits::none().expansions(1)) == Ok(PAUSED) {
                frames += 1;
                if is_edited {
                    grid.set(aside, [WALL, 9][frames % 2]).unwrap();
                    // Under landmarks the search has seen too little to rule out a new way.
                    let has_landmarks = matches!(method, Method::JpsPlus | Method::JpsBb);
                    grid.set(sealed, if has_landmarks { WALL } else { 2 }).unwrap();
                }
            }
            assert!(frames > 1 && finder.is_optimal() == (method != Method::AnyAngle));
            finder.statistics().expanded
        };
        assert_eq!(expanded(true), expanded(false), "{method:?}");
    }
}

#[test]
fn a_query_ends_though_each_frame_blocks_what_it_has_found() {
    let file = generate(Layout::Scatter(0.1), 60, 60, 2).unwrap();
    let (from, to) = (Point::new(20, 20), Point::new(40, 45));
    for method in METHODS {
        let (mut grid, mut finder) =
            (Grid::new(file.map.clone(), Rules::EIGHT_WAYS), Pathfinder::default());
        grid.set(from, 1).and(grid.set(to, 1)).unwrap();
        finder.start(&grid, from, &[to], method).unwrap();
        let (mut frames, mut shut) = (0, None);
        while finder.advance(&grid, &Limits::none().expansions(3)) == Ok(PAUSED) {
            if method != Method::AnyAngle {
                walk(grid.map(), grid.rules(), finder.route());
            }
            if let Some(&cell) = finder.route().cells().get(4) {
                shut.replace(cell).into_iter().for_each(|old| grid.set(old, 1).unwrap());
                grid.set(cell, WALL).unwrap();
            }
            frames += 1;
            assert!(frames < 2000, "{method:?}");
        }
        assert_eq!(finder.route().cells().last(), Some(&to));
        assert!(finder.route().cells().iter().all(|&cell| grid.map().is_open(cell)));
    }
}

#[test]
fn a_query_ends_though_each_frame_has_more_edits_than_are_remembered() {
    let file = generate(Layout::Rooms, 63, 63, 1).unwrap();
    let (mut grid, mut finder) = (Grid::new(file.map, Rules::EIGHT_WAYS), Pathfinder::default());
    finder.start(&grid, Point::new(0, 0), &[file.goal.unwrap()], Method::AStar).unwrap();
    let frame = Limits::none().expansions(10);
    let is_over = |_| {
        (0..17_000).for_each(|turn| grid.set(Point::new(1, 1), turn % 2).unwrap());
        finder.advance(&grid, &frame) == Ok(Status::Solved)
    };
    assert!((0..20).any(is_over));
}

#[test]
fn a_mended_route_is_a_cheapest_one() {
    let mut finder = Pathfinder::default();
    each_grid(150, 5, |rng, mut grid| {
        let walker =
            if rng.random_bool(0.3) { Walker::random(rng, grid.map()) } else { Walker::PLAIN };
        let Some([mut here, goal]) = walker.ends(rng, grid.map()) else { return };
        let mut journey = finder.plan(&grid, &walker.unit(), here, goal).unwrap();
        for _ in 0..8 {
            let cells = finder.route().cells();
            here = cells.get(rng.random_range(0..3)).copied().unwrap_or(here);
            let ahead = cells.get(rng.random_range(0..30)).copied();
            for cell in ahead.into_iter().chain([(); 3].map(|()| random_cell(rng, grid.map()))) {
                edit(rng, &mut grid, cell);
            }
            let own = walker.own_map(grid.map());
            let Ok(route) = finder.mend(&grid, &mut journey, here) else {
                return assert!(!own.is_open(here));
            };
            let cost = route.map(|route| walk(&own, grid.rules(), route));
            let least = walker.least_cost(&grid, here, goal);
            assert_eq!(cost.is_some(), least.is_some());
            assert!(is_close(cost.unwrap_or(0.0), least.unwrap_or(0.0)));
        }
    });
}
