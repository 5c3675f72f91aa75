use oneloop_blocks::{Puzzle, PuzzleReader, Request, Rules, Side};
use oneloop_files::{Remedy, Source};

const BOARD: &str = "AAB./C.B./C..#";
const OTHER: &str = "AA../..../...#";
const GOAL: &str = "..../..../AA..";

/// Each board of a file as it displays, or its error.
fn read(text: &str, goal: Option<&str>, rules: Rules) -> Vec<String> {
    let mut reader = PuzzleReader::default();
    (reader.goal, reader.rules) = (goal.map(str::to_owned), rules);
    let rows = reader.read(&Source::new("boards.txt", text)).unwrap_or_else(|e| vec![Err(e)]);
    let shown =
        |row: Result<Puzzle, _>| row.map_or_else(|e| format!("{e}"), |p| p.board().to_string());
    rows.into_iter().map(shown).collect()
}

#[test]
fn a_board_reads_as_people_type_and_save_it() {
    for text in [
        "AAB. / C.B. / C..#",
        "AAB.\r\nC.B.\r\nC..#\r\n",
        "  AAB_\n  C_B_\n  C__#",
        "AAB \nC B \nC  #",
        "```\nAAB.\nC.B.\nC..#\n```\n",
        "~~~text\nAAB./C.B./C..#\n~~~",
        "A A B .\nC . B .\nC . . #",
        "A,A,B,\nC,,B,\nC,,,#\n",
        "A;A;B;0;\nC;0;B;0;\nC;0;0;#;\n;;;;",
        "A\tA\tB\t\nC\t\tB\t\nC\t\t\t#",
        "+----+\n|AAB |\n|C B |\n|C  #|\n+----+",
        "------\n|AAB.|\n|C.B.\n|C..#|\n------",
        "┌───┬───┬───┬───┐\n│ A │ A │ B │   │\n│ C │   │ B │   │\n│ C │   │   │ # │\n└───┴───┴───┴───┘",
        r#"["AAB.", "C.B.", "C..#"]"#,
        "[['A','A','B','.'],\n ['C','.','B','.'],\n ['C','.','.','#']]",
    ] {
        let puzzle = Puzzle::parse(text, Some(GOAL), Rules::Free);
        assert_eq!(
            puzzle.map(|puzzle| puzzle.board().to_string()).as_deref(),
            Ok(BOARD),
            "{text:?}"
        );
        assert_eq!(
            read(&format!("My best board\n\n{text}"), Some(GOAL), Rules::Free),
            [BOARD],
            "{text:?}"
        );
    }
    assert_eq!(read("AAB.\n\nC.B.\n\nC..#\n", Some(GOAL), Rules::Free), [BOARD]);
    assert_eq!(read("A,A,,\n,,,\n,,,#\n", Some(GOAL), Rules::Free), [OTHER]);
    assert_eq!(read("aab.\nc.b.\nc..#", Some(GOAL), Rules::Free), [BOARD.to_lowercase()]);
    assert_eq!(Puzzle::parse(" Klotski ", None, Rules::Free), Ok(Puzzle::klotski()));
}

#[test]
fn a_file_holds_many_boards_and_a_bad_one_spoils_no_other() {
    for text in [
        format!("{BOARD}\n\n{OTHER}\n"),
        format!("Level 1\n{}\n\nLevel 2\n{}", BOARD.replace('/', "\n"), OTHER.replace('/', "\n")),
        format!("Hard ones\nid;Board\n1;{BOARD}\n;\n2;{OTHER}\n"),
    ] {
        assert_eq!(read(&text, Some(GOAL), Rules::Free), [BOARD, OTHER], "{text:?}");
    }
    let own_goals = format!("board,goal\n{BOARD},{GOAL}\n{OTHER},\n");
    assert!(
        matches!(&read(&own_goals, None, Rules::Free)[..], [a, b] if a == BOARD && b.contains("no goal"))
    );
    let rows = read(&format!("{BOARD}\nA.A./..../....\n{OTHER}"), Some(GOAL), Rules::Free);
    assert!(rows[0] == BOARD && rows[1].contains("boards.txt:2") && rows[2] == OTHER, "{rows:?}");
    let listed = read("60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332\n", None, Rules::RushHour);
    assert_eq!(listed, ["IBB#../I..LDD/JAAL../J.KEEM/FFK..M/GGHHHM"]);
}

#[test]
fn a_fault_is_named() {
    let huge = "A".repeat(513);
    for (board, goal, rules, cause) in [
        ("A.A/...", Some("A../..."), Rules::Free, "piece A is in two parts"),
        ("A./.A", Some("A./.."), Rules::Free, "piece A is in two parts"),
        ("AAB./..BB", None, Rules::RushHour, "car B is bent"),
        ("AAB./....", None, Rules::RushHour, "car B is one cell"),
        ("A,A,/,,/,,/,,", None, Rules::RushHour, "could be a margin"),
        ("X.../X...", None, Rules::RushHour, "lies along a column"),
        ("XX.o/...o", None, Rules::RushHour, "`o` could be a car"),
        ("3\nXX../....", None, Rules::RushHour, "says 3x3, but the board is 4x2"),
        ("AA./...", Some("A../A.."), Rules::Free, "another shape"),
        ("AA./...", Some("BB./..."), Rules::Free, "piece B, but the board has none"),
        ("AA./..#", Some(".../.AA"), Rules::Free, "on a wall"),
        ("AA./...", Some("AA./..#"), Rules::Free, "wall where the board has none"),
        ("AA./...", Some("AA."), Rules::Free, "the goal is 3x1, but the board is 3x2"),
        ("AA./...", Some(".../..."), Rules::Free, "in the goal: there are no pieces"),
        ("AA./...", None, Rules::Free, "no goal"),
        ("AA./..", None, Rules::Free, "row 2 has 2 cells"),
        ("AA?/...", None, Rules::Free, "`?` is not a cell"),
        ("10,10/,", None, Rules::Free, "`10` is more than one cell"),
        (&huge, None, Rules::Free, "at most 512 cells"),
        ("", None, Rules::Free, "no pieces"),
    ] {
        let error = Puzzle::parse(board, goal, rules).unwrap_err().to_string();
        assert!(error.contains(cause), "{board}: {error}");
    }
}

#[test]
fn blank_rows_and_columns_are_never_dropped_in_silence() {
    let cars = |text| read(text, None, Rules::RushHour);
    assert_eq!(cars("+----+\n|CCB |\n|AAB |\n|    |\n|    |\n+----+"), ["CCB./AAB./..../...."]);
    for text in ["| A A B |\n| C C B |\n|       |", "AAB \nCCB \n    \n    "] {
        let error = Puzzle::parse(text, None, Rules::RushHour).unwrap_err();
        assert!(error.to_string().contains("mark empty cells with a dot"), "{text:?}");
    }
    assert_eq!(read("A,o,\nB,C,", Some("..A/..."), Rules::Free), ["Ao./BC."]);
}

const JAM: &str = "AA...O/P..Q.O/PXXQ.O/P..Q../B...CC/B.RRR.";

fn least_moves(puzzle: &Puzzle) -> Option<usize> {
    Request::default().solve(puzzle, &oneloop::Limits::none(), &mut ()).unwrap().record.steps
}

#[test]
fn rush_hour_frees_the_red_car_or_asks() {
    let freed = |board: &str, car, exit| {
        let mut reader = PuzzleReader::default();
        (reader.rules, reader.car, reader.exit) = (Rules::RushHour, car, exit);
        let advice = |error| Remedy::of(&error).unwrap().to_string();
        reader.parse(board).map(|puzzle| least_moves(&puzzle)).map_err(advice)
    };
    assert_eq!(freed(JAM, None, None), Ok(Some(8)));
    assert_eq!(freed(&JAM.replace('O', "T").to_lowercase(), None, None), Ok(Some(8)));
    assert_eq!(freed(&JAM.replace('A', "Z").replace('X', "A"), None, None), Ok(Some(8)));
    let other = JAM.replace('X', "K");
    assert!(freed(&other, None, None).unwrap_err().contains("`car` = K"));
    assert!(freed(&other, Some('X'), None).unwrap_err().contains("`car` = K"));
    assert_eq!(freed(&other, Some('k'), None), Ok(Some(8)));
    let mirrored: String = JAM.chars().rev().collect();
    assert_eq!(freed(&mirrored, None, Some(Side::Left)), Ok(Some(8)));
    assert!(freed(".../.X./.X.", None, None).unwrap_err().contains("`exit` = top"));
    assert_eq!(freed("BB../.X../.X..", None, Some(Side::Top)), Ok(Some(2)));
    assert_eq!(freed("|AA..\n|BB..|\n|....|", None, None), Ok(Some(1)));
}

#[test]
fn rush_hour_reads_in_the_forms_of_courses() {
    let (rows, word) = (JAM.replace('/', "\n"), JAM.replace('/', "").replace('.', "o"));
    let cars = [('A', 'H', 1, 1, 2), ('O', 'V', 6, 1, 3), ('P', 'V', 1, 2, 3), ('Q', 'V', 4, 2, 3)];
    let more = [('X', 'H', 2, 3, 2), ('B', 'V', 1, 5, 2), ('C', 'H', 5, 5, 2), ('R', 'H', 3, 6, 3)];
    let list = |less: u8| {
        let line = |&(car, way, x, y, length): &(char, char, u8, u8, u8)| {
            format!("{car},{way},{},{},{length}\n", x - less, y - less)
        };
        "car,orientation,col,row,length\n".to_owned()
            + &cars.iter().chain(&more).map(line).collect::<String>()
    };
    for text in [
        format!("6\n{rows}"),
        format!("6 x 6\n\n{rows}"),
        format!("6,6\n{JAM}"),
        format!("08 {word} 1247"),
        list(0),
        list(1).replace(',', ";"),
    ] {
        assert_eq!(read(&text, None, Rules::RushHour), [JAM], "{text}");
    }
    let typed = Puzzle::parse(&format!("08 {word} 1247"), None, Rules::RushHour);
    assert_eq!(typed.unwrap().board().to_string(), JAM);
    for (cars, cause) in [("B,H,2,2,2", "from 0 or from 1"), ("X,H,0,2,2\nB,V,1,1,2", "on car X")] {
        let text = format!("car,orientation,col,row,length\n{cars}");
        assert!(read(&text, None, Rules::RushHour)[0].contains(cause), "{cars}");
    }
}

#[test]
fn klotski_reads_in_type_codes() {
    for text in ["2442/2442/2332/2112/1001", "24422442233221121001"] {
        assert_eq!(least_moves(&Puzzle::parse(text, None, Rules::Free).unwrap()), Some(81));
    }
    let other_codes = Puzzle::parse("3443/3443/3223/3113/1001", None, Rules::Free);
    assert!(other_codes.unwrap_err().to_string().contains("in two parts"));
}

#[test]
fn a_row_with_a_word_after_it_is_not_dropped_as_a_title() {
    let [shown] = &read("AAB. here\nC.B.\nC..#", Some(GOAL), Rules::default())[..] else {
        panic!()
    };
    assert!(shown.contains("row"), "{shown}");
}

#[test]
fn each_line_may_name_a_classic() {
    for text in [format!("century {BOARD}"), "2024 Day one\nAAB.\nC.B.\nC..#".to_owned()] {
        assert_eq!(read(&text, Some(GOAL), Rules::default()), [BOARD]);
    }
    let boards = read("century\nquzzle", None, Rules::default());
    assert!(boards.len() == 2 && boards.iter().all(|board| !board.contains("row")), "{boards:?}");
}
