//! Maps as other programs save them.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use oneloop::Limits;
use oneloop_files::Remedy;
use oneloop_grid::{FlowField, Grid, Map, MapFile, MapReader, Point, Request, Rules, Workspace};

/// Reads the first of `files`, with the others beside it.
fn read_all(walls: &str, files: &[(&str, &[u8])]) -> Result<MapFile, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let reader = MapReader::default().with_walls(walls);
    reader.read(&folder.path().join(files[0].0)).map_err(|error| {
        format!("{error}; {}", Remedy::of(&error).map(ToString::to_string).unwrap_or_default())
    })
}

fn read(walls: &str, content: impl AsRef<[u8]>) -> Result<MapFile, String> {
    read_all(walls, &[("map", content.as_ref())])
}

/// The rows, split by `/`.
fn drawn(file: &MapFile) -> String {
    file.to_letters(u32::MAX).unwrap().trim_end().replace('\n', "/")
}

#[test]
fn named_walls_and_lists_give_the_same_maze() {
    for (walls, text) in [
        ("1", "0,1,0\n0,0,0"),
        ("1", "010\n000"),
        ("1", "[[0, 1, 0], [0, 0, 0]]"),
        ("1", "[\n [\n  0,\n  1,\n  0\n ],\n [\n  0,\n  0,\n  0\n ]\n]"),
        ("1", "maze = np.array([[0, 1, 0],  # the top\n [0, 0, 0],\n])"),
        ("1", "[[0. 1. 0.]\n [0. 0. 0.]]"),
        ("1", "int maze[2][3] = {{0,1,0},{0,0,0}};"),
        ("1", r#"{"size": [3, 2], "maze": [[0,1,0],[0,0,0]]}"#),
        ("true", "[[false, true, false], [false, false, false]]"),
        ("-1", "0 -1 0\n0 0 0"),
        ("nan", "1,NaN,1\n1,1,1"),
        ("", "1,inf,1\n1,1,1"),
        ("", "[[1, Infinity, 1], [1, 1, 1]]"),
        ("", r#"[".#.", "..."]"#),
        ("", "[['.', '#', '.'],\n ['.', '.', '.']]"),
        ("", ".█.\n..."),
        ("X", "Maze one\n.X.\n..."),
        ("", "P1\n# a maze\n3 2\n010\n000\n"),
        ("", "P2 3 2 15\n15 0 15\n15 15 8\n"),
        ("light", "P2 3 2 15\n0 15 0\n0 0 7\n"),
    ] {
        let file = read(walls, text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((drawn(&file).as_str(), &file.warnings[..]), (".#./...", &[][..]), "{text}");
    }
    for bytes in [&b"P4 3 2\n\x40\x00"[..], b"P5 3 2 255\n\xff\x0a\xff\xff\xff\xff"] {
        assert_eq!(drawn(&read("", bytes).unwrap()), ".#./...");
    }
}

#[test]
fn other_marks_are_ends() {
    for text in ["A#B\n   ", "S#E\n...", "a#b\n..."] {
        assert_eq!(drawn(&read("", text).unwrap()), "S#G/...", "{text}");
    }
    let file = read("X", "SoXEo\nooooo").unwrap();
    assert_eq!(drawn(&file), "S.#G./.....");
}

#[test]
fn doubts_are_questions_and_faults_are_named() {
    assert!(read("", "0,1\n0,0").unwrap().may_be_inverted);
    assert!(read("", "2,1\n0,3").unwrap().may_be_inverted);
    assert!(!read("1", "0,1\n0,0").unwrap().may_be_inverted);
    assert!(!read("", "0,1\n5,5").unwrap().may_be_inverted);
    assert!(read("9", "0,1\n1,1").unwrap().warnings[0].contains("`9`"));
    assert_eq!(read("0", "1,2\n1,1").unwrap().warnings, [""; 0]);
    assert!(read("x", "S..\nXX.\nG..").unwrap_err().contains("only `X`"));
    for (text, wanted) in [
        ("0,inf\n1,1", "`wall` = inf"),
        ("0,1,2,3\n1,1,1,1", "`no_header`"),
        ("0,1,1\n1,1,1\n2,0,1\n3,1,1", "number the rows"),
        ("2 2\n1 1\n1 3", "size or its first row"),
        ("P2 2 1 255 205 254", "`wall` = grey"),
        ("1 1 1 1 1\n1 2 1 3 1\n1 0 0 0 1\n1 1 1 1 1", "`wall` = 1"),
        ("1 2 1 1\n1 0 0 3\n1 1 1 1", "`wall` = 1"),
        ("S..\n...\n\n...\n..G", "map:3: an empty line"),
        ("1,1,1\n1,1,1\n,,\n1,1,1", "`one_map`"),
        (r#"{"walls": [[1, 1], [2, 1], [3, 1]]}"#, "list of places"),
        ("0 -1\n1 1", "`wall` = -1"),
        ("X.\n..", "`wall` = X"),
        ("010\n000", "`wall` = 1"),
        ("SXXG\n....", "`wall` = X"),
        ("SA\n.G", "so does `S`"),
        ("[[1,1],[1,1]", "never closed"),
        ("[[1,1]] [[1,1]]", "second list"),
        ("[[1,[1]]]", "deeper"),
        ("[['.', 1]]", "quoted letter"),
        ("1,200;2\n1;1", "1.200 or 1200"),
        ("[1,0;0,1]", "mixed"),
        ("P5 2 2 255 abc", "ends before"),
        ("P2 1 1 9 10", "past the picture's white"),
        ("P2 99999 99999 9 1", "32767"),
    ] {
        let error = read("", text).unwrap_err();
        assert!(error.contains(wanted), "{text}: {error}");
    }
}

#[test]
fn each_question_has_an_answer() {
    let plain = MapReader::default;
    for (reader, text, wanted) in [
        (plain().with_header(Some(true)), "0,1,2\n1,0,1\n1,1,1", ".#./..."),
        (plain().with_header(Some(false)), "0,1,2\n2,0,1", "#.2/2#."),
        (plain().with_header(Some(true)), "0,1,0\n1,1,0\n2,1,0\n3,1,1", ".#/.#/.#/.."),
        (plain().with_header(Some(true)), "2 2\n1 0\n1 1", ".#/.."),
        (plain(), ",0,1,2\n0,1,0,1\n1,1,1,1", ".#./..."),
        (plain(), "   0  1  2\n0  1  0  1\n1  1  1  1", ".#./..."),
        (plain(), "3\n1 0 1\n1 1 1\n0 1 1", ".#./.../#.."),
        (plain().with_walls("1"), "3\n010\n000\n100", ".#./.../#.."),
        (plain().with_one_map(true), "S.#\n...\n\n..G", "S.#/.../..G"),
        (plain().with_walls("0"), "0,inf,1", "##."),
        (plain().with_walls("grey"), "P2 3 1 255 205 254 0", "#.#"),
        (plain().with_walls("dark"), "P2 3 1 255 205 254 0", "..#"),
    ] {
        assert_eq!(drawn(&reader.from_bytes("map", text.as_bytes()).unwrap()), wanted, "{text}");
    }
    assert!(read("", "2 1 1 1\n1 0 0 1\n1 1 1 3").is_ok(), "the zeros are a rock");
}

fn solve(map: Map) -> (f64, bool) {
    let (from, to) = (Point::new(0, 0), Point::new(map.width() - 1, 0));
    let grid = Grid::new(map, Rules::FOUR_WAYS);
    let answer = Request::new(from, to)
        .solve(&grid, &mut Workspace::default(), &Limits::none(), &mut ())
        .unwrap();
    assert_eq!(FlowField::new(&grid, &[to]).unwrap().cost(from), Some(answer.details.route.cost()));
    (answer.details.route.cost(), answer.record.optimal)
}

#[test]
fn costs_need_not_be_whole() {
    for text in [
        "1 0.9 0.1\n0.25 0.25 0.30000000000000004",
        "1;0,9;0,1\n0,25;0,25;0,3",
        "1 0,9 0,1\n0,25 0,25 0,3",
        "\"1\",\"0,9\",\"0,1\"\n\"0,25\",\"0,25\",\"0,3\"",
        "1e0,9e-1,.1\n.25,.25,.3",
    ] {
        assert_eq!(solve(read("", text).unwrap().map), (0.9, true), "{text}");
    }
    let rounded = read("", "1 0.0000012345 1000000").unwrap();
    assert!(rounded.warnings[0].contains("rounded"));
    assert!(!solve(rounded.map).1);
    assert!(
        Map::from_floats(1, 1, &[f64::NAN]).is_err() && Map::from_floats(1, 1, &[-1.0]).is_err()
    );
}

#[test]
fn a_robot_keeps_off_what_it_has_not_seen() {
    let picture = ("room.pgm", &b"P2 5 1 255 254 205 0 100 255"[..]);
    for (settings, wanted) in [
        ("free_thresh: 0.196", ".###."),
        ("mode: trinary\nfree_thresh: 0.25  # as ROS 2 saves it", ".###."),
        ("mode: scale\nfree_thresh: 0.25", "..##."),
        ("negate: 1", "##.##"),
        ("mode: raw", "##.##"),
    ] {
        let yaml =
            format!("image: \"./room.pgm\"\nresolution: 0.05\norigin:\n- 0\n- 1\n{settings}");
        assert_eq!(
            drawn(&read_all("", &[("room.yaml", yaml.as_bytes()), picture]).unwrap()),
            wanted
        );
    }
    assert!(read("", "image: gone.pgm\nresolution: 1").unwrap_err().contains("gone.pgm"));
}

fn tmx(content: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map width="3" height="2" tilewidth="16" tileheight="16">{content}</map>"#
    )
}

fn layer(name: &str, ids: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{ids}</data></layer>"#)
}

#[test]
fn tiled_says_what_a_wall_is_in_many_ways() {
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zlib.write_all([0, 0x8000_0002, 0, 0, 0, 0].map(u32::to_le_bytes).as_flattened()).unwrap();
    let packed = BASE64_STANDARD.encode(zlib.finish().unwrap());
    let tile =
        r#"<tile id="1"><properties><property name="walkable" value="false"/></properties></tile>"#;
    let tileset = format!("<tileset>{tile}</tileset>");
    let ground = layer("Ground", "1,2,1,\n1,1,1");
    for (walls, content) in [
        ("", tmx(&(ground.clone() + &layer("Collision", "0,7,0,0,0,0")))),
        ("trees", tmx(&(layer("Walls", "1,1,1,0,0,0") + &layer("Trees", "0,7,0,0,0,0")))),
        ("2", tmx(&ground)),
        ("", tmx(&format!(r#"<tileset firstgid="1">{tile}</tileset>{ground}"#))),
        ("", tmx(&format!(r#"<tileset firstgid="1" source="set.tsx"/>{ground}"#))),
        ("", tmx(&format!(r#"<layer name="walls"><data encoding="base64" compression="zlib"> {packed} </data></layer>"#))),
        ("", tmx(r#"<objectgroup name="Obstacles"><object x="18" y="0" width="14" height="16"/></objectgroup>"#)),
        ("", r#"{"width":3,"height":2,"layers":[{"name":"all","layers":[{"name":"rocks","data":[0,4,0,0,0,0],
                 "properties":[{"name":"collides","type":"bool","value":true}]}]}]}"#.to_owned()),
    ] {
        let file = read_all(walls, &[("level", content.as_bytes()), ("set.tsx", tileset.as_bytes())]);
        assert_eq!(file.map(|file| drawn(&file)).as_deref(), Ok(".#./..."), "{content}");
    }
    let mud = r#"<tileset firstgid="1"><tile id="1"><properties><property name="cost" value="4"/></properties></tile></tileset>"#;
    assert_eq!(drawn(&read("", tmx(&format!("{mud}{ground}"))).unwrap()), ".4./...");
    for (walls, content, wanted) in [
        ("", tmx(&ground), "layers (Ground) or tile ids (1, 2)"),
        ("Rocks", tmx(&ground), "`Rocks`"),
        ("", tmx(&layer("walls", "1,1")), "do not fill"),
        (
            "",
            tmx(
                r#"<objectgroup name="walls"><object x="1" y="1"><polygon/></object></objectgroup>"#,
            ),
            "rectangle",
        ),
        ("", tmx(&"<group>".repeat(100_000)), "nested"),
        ("", r#"{"orientation":"hexagonal","layers":[]}"#.to_owned(), "hexagonal"),
    ] {
        let error = read(walls, content).unwrap_err();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn tiled_puts_a_wall_where_the_editor_shows_it() {
    let objects = |object: &str| format!(r#"<objectgroup name="walls">{object}</objectgroup>"#);
    let aligned = |alignment: &str, x: u32, y: u32| {
        format!(r#"<tileset firstgid="1" objectalignment="{alignment}"/>"#)
            + &objects(&format!(r#"<object gid="1" x="{x}" y="{y}" width="16" height="16"/>"#))
    };
    let moved = |right: i32| {
        let walls = layer("walls", "1,0,0,0,0,1");
        format!(r#"<group name="all" offsetx="{right}">{walls}</group>"#)
    };
    let things = |name: &str| {
        format!(
            r#"<objectgroup name="things"><object template="{name}" x="16" y="0"/></objectgroup>"#
        )
    };
    let solid = r#"<properties><property name="solid" value="true"/></properties>"#;
    let rock = format!(r#"<template><object width="16" height="16">{solid}</object></template>"#);
    let tree = r#"{"tileset": {"firstgid": 1, "source": "set.tsx"}, "object": {"gid": 3, "width": 16, "height": 16}}"#;
    let set =
        format!(r#"<tileset objectalignment="topleft"><tile id="2">{solid}</tile></tileset>"#);
    let read = |content: &str| {
        let map = tmx(content);
        let files = [("level", &*map), ("rock.tx", &rock), ("tree.tj", tree), ("set.tsx", &set)];
        read_all("", &files.map(|(name, text)| (name, text.as_bytes()))).map(|file| drawn(&file))
    };
    for content in [
        aligned("unspecified", 16, 16),
        aligned("topleft", 16, 0),
        aligned("center", 24, 8),
        aligned("bottomright", 32, 16),
        moved(16),
        things("rock.tx"),
        things("tree.tj"),
        r#"<tileset firstgid="50" source="set.tsx"/>"#.to_owned() + &things("tree.tj"),
    ] {
        assert_eq!(read(&content).as_deref(), Ok(".#./..."), "{content}");
    }
    for (content, wanted) in [
        (moved(5), "between cells"),
        (things("gone.tx"), "needs its template"),
        (
            r#"<tileset firstgid="1" source="gone.tsx"/>"#.to_owned() + &moved(0),
            "needs its tileset",
        ),
    ] {
        assert!(read(&content).unwrap_err().contains(wanted), "{content}");
    }
}

#[test]
fn labels_that_count_from_one_are_left_out_or_asked_about() {
    assert_eq!(
        read("", ",1,2,3\n1,1,0,1\n2,1,1,1").unwrap().map,
        read("", "1,0,1\n1,1,1").unwrap().map
    );
    for text in ["1,2,3,4\n1,0,1,1\n1,0,1,1", "id,a,b\n1,1,1\n2,1,0\n3,1,0\n4,1,1"] {
        assert!(read("", text).unwrap_err().contains("counts up"), "{text}");
    }
}
