use oneloop_files::Source;
use oneloop_grid::{Map, MapFile, MapReader, Moves, Point, read_scenario};

fn parse(text: &str) -> Result<MapFile, String> {
    MapReader::default().parse(&Source::new("map", text)).map_err(|error| error.to_string())
}

fn map(width: u32, costs: &[u8]) -> Map {
    Map::from_slice(width, costs.len() as u32 / width, costs).unwrap()
}

#[test]
fn numbers_read_the_same_however_they_are_saved() {
    let ends = (Some(Point::new(0, 0)), Some(Point::new(2, 1)));
    let clean = MapFile::new(map(3, &[2, 1, 0, 7, 1, 3]), ends.0, ends.1, Moves::Four);
    for text in [
        "2 1 0\n7 1 3\n",
        ",2,1,0\n,7,1,3\n",
        "\u{feff}2,1,0\r\n7,1,3\r\n\r\n",
        "My first maze\n\n2;1;0\n\n7;1;3",
        "2\t1\t0\t\n7\t1\t3\t\n",
        "# Exported: 2024-03-01 12:00\n2.0 1 0\n7 1 3",
        "2 3\n2 1 0\n7 1 3",
        "[[2, 1, 0],\n [7, 1, 3]]",
        "maze = [[2, 1, 0], # the top (north)\n # [0, 0, 0],\n [7, 1, 3]]",
        "int maze[2][3] = {{2, 1, 0}, /* {0, 0, 0},\n */ {7, 1, 3} // {1}\n};",
    ] {
        assert_eq!(parse(text).as_ref(), Ok(&clean), "{text:?}");
    }
}

#[test]
fn letters_read_the_same_however_they_are_typed() {
    let ends = (Some(Point::new(0, 0)), Some(Point::new(3, 1)));
    let clean = MapFile::new(map(4, &[1, 1, 0, 5, 9, 1, 1, 1]), ends.0, ends.1, Moves::Four);
    for text in [
        "S.#~\n9..G\n",
        "s #~\n9  g",
        "Level one\n\nS.#~  \n\n9..G\n\n",
        "4 2\nS.#~\n9..G",
        "S . # ~\n9 . . G\n",
        "S,.,#,~\n9,.,.,G",
    ] {
        assert_eq!(parse(text).as_ref(), Ok(&clean), "{text:?}");
    }
    assert_eq!(clean.to_letters(5).as_deref(), Some("S.#~\n9..G\n"));
}

#[test]
fn no_row_is_taken_for_a_heading() {
    assert_eq!(parse("3   2\nS # G\n#   #").unwrap().map.height(), 3);
    assert_eq!(parse("5 2\n## ##\n#S G#").unwrap().map.height(), 2);
    assert!(parse("3 1\nS#G").unwrap_err().contains("size or its first row"));
    assert!(parse("5 2\n2 1 0\n7 1 3").unwrap_err().contains("row 1 has 3 cells"));
    assert_eq!(parse("{\"maze\": [[1,1,1],\n[2,0,3],\n[1,0,1]]}").unwrap().map.height(), 3);
    assert_eq!(parse("inf,inf\n1,1").unwrap().map, map(2, &[0, 0, 1, 1]));
}

#[test]
fn moving_ai_maps_default_to_eight_moves() {
    let file = parse("type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n").unwrap();
    assert_eq!((file.map, file.moves), (map(4, &[1, 1, 1, 0, 0, 0, 0, 1]), Moves::Eight));
}

#[test]
fn faults_are_named_with_their_place() {
    for (text, wanted) in [
        ("S..\n.?G\n", ["map:2", "at 1,1: `?`"]),
        ("1 1 1\n1 1\n", ["map:2", "row 1 has 2 cells"]),
        ("1 1\n1 -4\n", ["map:2", "`-4`"]),
        ("2,,1\n1,,3\n", ["map:1", "at 1,0: the cell is empty"]),
        ("2,1,\n,1,3\n", ["map:2", "at 0,1: the cell is empty"]),
        ("1;1.200\n2,5;1\n", ["map:1", "write `1.200` as 1200"]),
        ("[[1] * 5, [1] * 5]", ["map:1", "`*` stands between the rows"]),
        ("[[1, 1]] * 5", ["map:1", "multiplied"]),
        ("[[1 1]\n ...\n [1 1]]", ["map:2", "`.` stands between the rows"]),
        ("S.\nSG\n", ["map:2", "a second `S`"]),
        ("type octile\nheight 2000000\nwidth 2000000\nmap\n.\n", ["map:2", "2000000x2000000"]),
        ("type octile\nheight 8000\nwidth 1\nmap\n.\n", ["map", "the header says 8000"]),
        ("\n\n", ["map", "no map"]),
    ] {
        let error = parse(text).unwrap_err();
        assert!(wanted.iter().all(|part| error.contains(part)), "{error}");
    }
}

#[test]
fn dark_pixels_are_walls_and_transparent_ones_are_not() {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 4, 1);
    encoder.set_color(png::ColorType::Rgba);
    let pixels = [[0, 0, 0, 255], [255, 255, 255, 255], [0, 0, 0, 0], [20, 20, 200, 255]];
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    let path = &tempfile::NamedTempFile::with_suffix(".png").unwrap().into_temp_path();
    let read =
        |bytes| std::fs::write(path, bytes).map(|()| MapReader::default().read(path)).unwrap();
    assert_eq!(read(&bytes[..]).unwrap().map, map(4, &[0, 1, 1, 0]));
    assert!(read(&bytes[..40]).is_err());
}

#[test]
fn a_bad_row_of_a_scenario_spoils_no_other() {
    let text =
        "version 1\n0\tmy map.map\t3\t1\t0\t0\t2\t0\t2\n0\tm\t9\t9\t0\t0\t2\t0\t2\n\n1 0 0 0\n";
    let rows = read_scenario(&Source::new("scen", text), &map(3, &[1, 1, 1])).unwrap();
    let ends: Vec<_> =
        rows.iter().map(|row| row.as_ref().ok().map(|q| (q.from.x, q.to.x))).collect();
    assert_eq!(ends, [Some((0, 2)), None, Some((1, 0))]);
    assert!(rows[1].as_ref().unwrap_err().to_string().contains("a map of 9x9"));
}

#[test]
fn a_header_says_which_column_of_a_query_is_which() {
    let read = |text| {
        let query = read_scenario(&Source::new("q", text), &map(1, &[1]))?.remove(0)?;
        Ok::<_, oneloop_files::Error>(format!("{} {}", query.from, query.to))
    };
    for text in ["1 2 3 4", "1,2 3,4", "x,y,x,y\n1,2,3.0,4", "id;Y1;X1;Y2;X2\n7;2;1;4;3"] {
        assert_eq!(read(text).as_deref(), Ok("1,2 3,4"), "{text}");
    }
    for text in ["row,col,row,col\n2,1,4,3", "O O l 3\n1 2 3 4"] {
        assert_eq!(read(text).unwrap_err().line(), Some(1), "{text}");
    }
}
