use oneloop::{Limit, Limits, Signal, Status};
use oneloop_grid::{
    Error, Expansions, Grid, Layout, Map, Method, Pathfinder, Picture, Point, Request, Route,
    Rules, Unit, WALL, generate,
};

const CORNER: Point = Point::new(0, 0);

fn rooms() -> (Grid, Point) {
    let file = generate(Layout::Rooms, 95, 95, 3).unwrap();
    (Grid::new(file.map, Rules::EIGHT_WAYS), file.goal.unwrap())
}

#[test]
fn a_repeated_query_allocates_nothing() {
    let (mut grid, goal) = rooms();
    grid.build_tables(&Signal::new()).unwrap();
    for method in [Method::AStar, Method::Jps, Method::JpsPlus, Method::AnyAngle] {
        let mut finder = Pathfinder::default();
        let mut query = || {
            finder.start(&grid, CORNER, &[goal], method).unwrap();
            assert_eq!(finder.advance(&grid, &Limits::none()), Ok(Status::Solved));
        };
        assert!(allocation_counter::measure(&mut query).count_total > 0);
        assert_eq!(allocation_counter::measure(&mut query).count_total, 0, "{method:?}");
    }
}

#[test]
fn a_query_spread_over_frames_sees_a_change_made_between_them() {
    let (mut grid, goal) = rooms();
    let mut finder = Pathfinder::default();
    let blocked = finder.find(&grid, CORNER, goal).unwrap().unwrap().cells()[2];
    finder.start(&grid, CORNER, &[goal], Method::AStar).unwrap();
    let frame = Limits::none().expansions(50);
    assert_eq!(finder.advance(&grid, &frame), Ok(Status::Stopped(Limit::Expansions)));
    assert_eq!(finder.statistics().expanded, 50);

    grid.set(blocked, WALL).unwrap();
    while finder.advance(&grid, &frame) == Ok(Status::Stopped(Limit::Expansions)) {}
    assert_eq!(finder.route().cells().last(), Some(&goal));
    assert!(!finder.route().cells().contains(&blocked));
}

#[test]
fn a_goal_in_another_component_takes_no_search() {
    let map = Map::from_fn(50, 50, |cell| u32::from(cell.x != 25)).unwrap();
    let mut finder = Pathfinder::default();
    assert_eq!(
        finder.find(&Grid::new(map, Rules::EIGHT_WAYS), CORNER, Point::new(49, 0)),
        Ok(None)
    );
    assert_eq!(finder.statistics().expanded, 0);
}

#[test]
fn bad_queries_and_maps_are_typed_errors() {
    let grid = Grid::new(Map::from_slice(3, 1, &[1_u8, 0, 5]).unwrap(), Rules::FOUR_WAYS);
    let mut finder = Pathfinder::default();
    let (wall, outside) = (Point::new(1, 0), Point::new(0, 1));
    assert_eq!(finder.find(&grid, CORNER, wall), Err(Error::OnAWall(wall)));
    assert_eq!(finder.find(&grid, outside, CORNER), Err(Error::OffTheMap(outside, 3, 1)));
    assert_eq!(finder.start(&grid, CORNER, &[CORNER; 2], Method::Jps), Err(Error::SeveralGoals));
    for (unit, error) in [
        (Unit::default().with_size(0), Error::UnitSize(0)),
        (Unit::default().with_size(65), Error::UnitSize(65)),
        (Unit::default().with_size(2), Error::NoRoom(CORNER)),
        (Unit::default().with_cost(1, WALL), Error::NoRoom(CORNER)),
        (Unit::default().with_cost(WALL, 1), Error::TerrainCost(WALL)),
        (Unit::default().with_cost(5, u32::MAX), Error::TerrainCost(5)),
    ] {
        assert_eq!(finder.find_as(&grid, &unit, CORNER, CORNER), Err(error));
    }
    assert_eq!(Map::from_slice(2, 2, &[1_u8]), Err(Error::CellCount(1)));
    assert_eq!(Map::from_fn(30_000, 30_000, |_| 1), Err(Error::Size(30_000, 30_000)));
}

#[test]
fn turning_points_are_the_ends_and_the_bends() {
    let grid = Grid::new(Map::from_fn(9, 9, |_| 1).unwrap(), Rules::EIGHT_WAYS);
    let mut finder = Pathfinder::default();
    let route = finder.find(&grid, CORNER, Point::new(8, 3)).unwrap().unwrap();
    let turns: Vec<_> = route.turning_points().collect();
    assert_eq!(turns, [CORNER, Point::new(3, 3), Point::new(8, 3)]);
}

#[test]
fn generated_maps_repeat_by_seed_and_can_be_crossed() {
    for layout in [Layout::Maze, Layout::Rooms, Layout::Scatter(0.3)] {
        for (width, height) in [(41, 21), (40, 20), (2, 9), (64, 1)] {
            let file = generate(layout, width, height, 7).unwrap();
            assert_eq!(file, generate(layout, width, height, 7).unwrap());
            let (grid, from) = (Grid::new(file.map, Rules::FOUR_WAYS), file.start.unwrap());
            assert!(Pathfinder::default().find(&grid, from, file.goal.unwrap()).unwrap().is_some());
        }
        assert_ne!(generate(layout, 41, 21, 7), generate(layout, 41, 21, 8));
    }
}

#[test]
fn a_caption_stays_text() {
    let (grid, goal) = rooms();
    let mut picture = Picture::new(grid.map(), CORNER, goal);
    picture.add("<script>", "a & b", Expansions::default(), Route::default());
    let svg = picture.to_string();
    assert!(svg.contains("&lt;script&gt;") && svg.contains("a &amp; b"));
}

#[test]
fn auto_builds_tables_for_a_batch_that_repays_them() {
    let (grid, goal) = rooms();
    let builds = |batch: &[[Point; 2]], unit: Unit| {
        let (mut grid, mut request) = (grid.clone(), Request::new(CORNER, goal));
        request.unit = unit;
        assert_eq!(request.prepare(&mut grid, batch, &Limits::none()), Ok(None));
        grid.table_bytes() > 0
    };
    let (far, near) = (vec![[CORNER, goal]; 5000], vec![[CORNER, Point::new(2, 2)]; 5000]);
    assert!(builds(&far, Unit::default()));
    assert!(!builds(&far[..20], Unit::default()) && !builds(&near, Unit::default()));
    assert!(!builds(&far, Unit::default().with_size(2)));
}

#[test]
fn auto_jumps_where_random_walls_form_a_maze_and_steps_among_scattered_ones() {
    use rand::{RngExt, SeedableRng};

    let strategy = |walls: f64, rules| {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let cost = |cell| u32::from(cell == CORNER || !random.random_bool(walls));
        let grid = Grid::new(Map::from_fn(200, 200, cost).unwrap(), rules);
        let workspace = &mut oneloop_grid::Workspace::default();
        let answer = Request::new(CORNER, CORNER).solve(&grid, workspace, &Limits::none(), &mut ());
        answer.unwrap().record.strategy.name()
    };
    assert_eq!([0.1, 0.37].map(|walls| strategy(walls, Rules::EIGHT_WAYS)), ["astar", "jps"]);
    assert_eq!(strategy(0.37, Rules::FOUR_WAYS), "astar");
}
