#![no_main]

use oneloop_grid::{Grid, MapReader, Pathfinder, Rules, read_scenario};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [map, scenario] = oneloop_fuzz::sources(bytes);
    let reader =
        MapReader::default().with_walls(if bytes.len().is_multiple_of(4) { "1" } else { "" });
    // ROS and Tiled maps are read from files, since they name others beside them.
    let from_files = || {
        let folder = std::env::temp_dir().join(format!("oneloop-fuzz-{}", std::process::id()));
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join("map"), map.text()).unwrap();
        std::fs::write(folder.join("picture"), scenario.text()).unwrap();
        reader.read(&folder.join("map"))
    };
    let Ok(file) = reader.from_bytes("input", bytes).or_else(|_| from_files()) else { return };
    let queries = read_scenario(&scenario, &file.map).into_iter().flatten().flatten();
    let ends: Vec<_> = queries.map(|q| (q.from, q.to)).chain(file.start.zip(file.goal)).collect();
    if !ends.is_empty() {
        let grid = Grid::new(file.map, Rules::EIGHT_WAYS);
        for (from, to) in ends {
            let _ = Pathfinder::default().find(&grid, from, to);
        }
    }
});
