use oneloop_blocks::{Puzzle, Rules, read_puzzles};
use oneloop_files::Source;

const BOARD: &str = "AAB./C.B./C..#";
const OTHER: &str = "AA../..../...#";
const GOAL: &str = "..../..../AA..";

/// Each board of a file as it displays, or its error.
fn read(text: &str, goal: Option<&str>, rules: Rules) -> Vec<String> {
    let rows = read_puzzles(&Source::new("boards.txt", text), goal, rules).unwrap();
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
    let huge = "A".repeat(129);
    for (board, goal, rules, cause) in [
        ("A.A/...", Some("A../..."), Rules::Free, "piece A is in two parts"),
        ("A./.A", Some("A./.."), Rules::Free, "piece A is in two parts"),
        ("AAB./..BB", None, Rules::RushHour, "car B is bent"),
        ("AAB./....", None, Rules::RushHour, "car B is one cell"),
        ("A,A,/,,/,,/,,", None, Rules::RushHour, "could be a margin"),
        ("A.../A...", None, Rules::RushHour, "lies along a row"),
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
        (&huge, None, Rules::Free, "at most 128 cells"),
        ("", None, Rules::Free, "no pieces"),
    ] {
        let error = Puzzle::parse(board, goal, rules).unwrap_err().to_string();
        assert!(error.contains(cause), "{board}: {error}");
    }
}

#[test]
fn blank_rows_and_columns_are_never_dropped_in_silence() {
    let cars = |text| read(text, None, Rules::RushHour);
    assert_eq!(cars("+----+\n|AAB |\n|CCB |\n|    |\n|    |\n+----+"), ["AAB./CCB./..../...."]);
    for text in ["| A A B |\n| C C B |\n|       |", "AAB \nCCB \n    \n    "] {
        let error = Puzzle::parse(text, None, Rules::RushHour).unwrap_err();
        assert!(error.to_string().contains("mark empty cells with a dot"), "{text:?}");
    }
    assert_eq!(read("A,o,\nB,C,", Some("..A/..."), Rules::Free), ["Ao./BC."]);
}
