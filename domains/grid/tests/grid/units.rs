//! Wide units, and terrain costs of their own.

use oneloop::{Limit, Limits, Status};
use oneloop_grid::oneloop_solve::Choice;
use oneloop_grid::{Grid, JPS, MAX_UNIT_SIZE, Map, Point, Request, Rules, Unit, WALL, Workspace};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::oracle::{Walker, costs_from, each_grid, is_close, random_cell, walk};

#[test]
fn a_unit_goes_as_on_a_map_of_its_own_before_and_after_edits() {
    let mut workspace = Workspace::default();
    each_grid(100, 4, |rng, mut grid| {
        let walker = Walker::random(rng, grid.map());
        for choice in [Choice::Auto, Choice::Dijkstra, Choice::BIDIRECTIONAL, JPS] {
            let Some([from, to]) = walker.ends(rng, grid.map()) else { return };
            let mut request = Request::new(from, to);
            (request.unit, request.options.choice) = (walker.unit(), choice);
            let answer = request.solve(&grid, &mut workspace, &Limits::none(), &mut ()).unwrap();
            let least = walker.least_cost(&grid, from, to);
            assert_eq!(answer.record.optimal, least.is_some());
            let cost = walk(&walker.own_map(grid.map()), grid.rules(), &answer.details.route);
            assert!(is_close(cost, least.unwrap_or(0.0)), "{walker:?} by {choice}");
            for _ in 0..6 {
                grid.set(random_cell(rng, grid.map()), rng.random_range(0..3)).unwrap();
            }
        }
    });
}

#[test]
fn clearance_is_kept_right_under_edits() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut grid = Grid::new(Map::from_fn(90, 80, |_| 1).unwrap(), Rules::FOUR_WAYS);
    assert_eq!(grid.clearance(Point::new(0, 0)), MAX_UNIT_SIZE);
    let doors: Vec<_> = (0..4).map(|_| random_cell(rng, grid.map())).collect();
    for _ in 0..40 {
        grid.set(doors[rng.random_range(0..4)], rng.random_range(0..2)).unwrap();
        for cell in grid.map().points() {
            let is_ahead = |door: &&Point| door.x >= cell.x && door.y >= cell.y;
            let shut = doors.iter().filter(is_ahead).filter(|&&door| !grid.map().is_open(door));
            let sides = shut.map(|door| (door.x - cell.x).max(door.y - cell.y));
            let side = sides.chain([90 - cell.x, 80 - cell.y, MAX_UNIT_SIZE]).min();
            assert_eq!(Some(grid.clearance(cell)), side, "at {cell}");
        }
    }
}

#[test]
fn a_wide_unit_stops_at_a_narrow_door() {
    let map = Map::from_fn(9, 5, |cell| if cell.x == 4 && cell.y != 2 { WALL } else { 1 }).unwrap();
    assert!(costs_from(&map, Rules::FOUR_WAYS, Point::new(0, 1)).contains_key(&Point::new(7, 1)));
    let grid = Grid::new(map, Rules::FOUR_WAYS);
    let mut request = Request::new(Point::new(0, 1), Point::new(7, 1));
    request.unit = Unit::default().with_size(2);
    let solve = |request: &Request| {
        request.solve(&grid, &mut Workspace::default(), &Limits::none(), &mut ()).unwrap()
    };
    assert!(solve(&request).record.note.unwrap().contains("room for this unit"));
    request.nearest = true;
    assert_eq!(solve(&request).details.route.cells().last(), Some(&Point::new(2, 1)));
}

#[test]
fn looking_for_the_nearest_cell_ends_at_the_goal_or_at_a_limit() {
    let map = Map::from_fn(60, 60, |cell| if cell.x == 50 { WALL } else { 1 }).unwrap();
    let grid = Grid::new(map, Rules::FOUR_WAYS);
    for (x, status) in [(9, Status::Solved), (55, Status::Stopped(Limit::Expansions))] {
        let mut request = Request::new(Point::new(0, 0), Point::new(x, 0));
        (request.unit, request.nearest) = (Unit::default().with_size(2), true);
        let limits = Limits::none().expansions(100);
        let answer = request.solve(&grid, &mut Workspace::default(), &limits, &mut ()).unwrap();
        assert_eq!(answer.record.status, status);
    }
}

#[test]
fn at_any_angle_the_whole_square_keeps_clear_of_walls() {
    let (rng, mut lines) = (&mut ChaCha8Rng::seed_from_u64(2), 0);
    for _ in 0..100 {
        let walls: Vec<_> =
            (0..8).map(|_| Point::new(rng.random_range(3..17), rng.random_range(0..20))).collect();
        let map = Map::from_fn(20, 20, |cell| if walls.contains(&cell) { WALL } else { 1 });
        let grid = Grid::new(map.unwrap(), Rules::FOUR_WAYS);
        let [from, to] = [0, 17].map(|x| Point::new(x, rng.random_range(0..18)));
        let (mut request, size) = (Request::new(from, to), rng.random_range(2..=3));
        (request.unit, request.any_angle) = (Unit::default().with_size(size), true);
        let answer = request.solve(&grid, &mut Workspace::default(), &Limits::none(), &mut ());
        let bends: Vec<_> = answer.unwrap().details.route.turning_points().collect();
        for line in bends.windows(2) {
            lines += 1;
            for share in (0..=200).map(|part| f64::from(part) / 200.0) {
                let overlaps = |start: u32, end: u32, wall: u32| {
                    let edge = f64::from(start) + share * (f64::from(end) - f64::from(start));
                    (1e-9 - 1.0..f64::from(size) - 1e-9).contains(&(f64::from(wall) - edge))
                };
                let is_hit = |wall: &Point| {
                    overlaps(line[0].x, line[1].x, wall.x) && overlaps(line[0].y, line[1].y, wall.y)
                };
                assert!(!walls.iter().any(is_hit), "{line:?} among {walls:?}");
            }
        }
    }
    assert!(lines > 150, "{lines}");
}
