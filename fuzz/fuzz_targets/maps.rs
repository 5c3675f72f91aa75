#![no_main]

use oneloop_grid::{Grid, MapFile, Pathfinder, Rules, read_scenario};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [map, scenario] = oneloop_fuzz::sources(bytes);
    let Ok(file) = MapFile::from_png("input", bytes).or_else(|_| MapFile::parse(&map, 5)) else {
        return;
    };
    let queries = read_scenario(&scenario, &file.map).into_iter().flatten().flatten();
    let ends: Vec<_> = queries.map(|q| (q.from, q.to)).chain(file.start.zip(file.goal)).collect();
    if !ends.is_empty() {
        let grid = Grid::new(file.map, Rules::EIGHT_WAYS);
        for (from, to) in ends {
            let _ = Pathfinder::default().find(&grid, from, to);
        }
    }
});
