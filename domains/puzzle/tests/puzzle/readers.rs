use oneloop_files::Source;
use oneloop_puzzle::{Board, Size, read_boards};

use crate::oracle::size;

const BOARD: &str = "8 6 7/2 5 4/3 0 1";
const OTHER: &str = "1 2 3/4 5 6/0 7 8";

/// Each board of a file as it displays, or its error.
fn read(text: &str, size: Option<Size>) -> Vec<String> {
    let rows = read_boards(&Source::new("boards.txt", text), size).unwrap();
    let shown = |row: Result<Board, _>| row.map_or_else(|e| format!("{e}"), |b| b.to_string());
    rows.into_iter().map(shown).collect()
}

#[test]
fn a_board_reads_as_people_type_it() {
    for text in [
        "8 6 7 2 5 4 3 0 1",
        "8,6,7 / 2,5,4 / 3,_,1",
        "867/254/3_1",
        "8 6 7 2 5 4 3 x 1",
        "8672543X1",
        "8 6 7/2 5 4/3 9 1",
        "+---+---+---+\n| 8 | 6 | 7 |\n+---+---+---+\n| 2 | 5 | 4 |\n+---+---+---+\n| 3 |   | 1 |\n+---+---+---+",
        "┌───────┐\n│ 8 6 7 │\n│ 2 5 4 │\n│ 3 _ 1 │\n└───────┘",
        "8.0 6.0 7.0/2.0 5.0 4.0/3.0 0.0 1.0",
        "[[8, 6, 7], [2, 5, 4], [3, 0, 1]]",
        "8 6 7; 2 5 4; 3 0 1",
        "8\t6\t7\r\n2\t5\t4\r\n3\t0\t1\r\n",
    ] {
        assert_eq!(text.parse::<Board>().unwrap().to_string(), BOARD, "{text:?}");
    }
    assert_eq!(Board::parse("1 2 3 4 5 0", Some(size(2, 3))).unwrap().to_string(), "1 2/3 4/5 0");
}

#[test]
fn hexadecimal_digits_are_tiles() {
    for text in
        ["FEDC\nBA98\n7654\n3210", "fedcba9876543210", "Mine\nF E D C\nB A 9 8\n7 6 5 4\n3 2 1 _"]
    {
        assert_eq!(read(text, None), ["15 14 13 12/11 10 9 8/7 6 5 4/3 2 1 0"], "{text:?}");
    }
}

#[test]
fn a_fault_is_named() {
    for (text, cause) in [
        ("1 2 3/4 5 6/7 7 0", "tile 7 is there twice, and tile 8 is missing"),
        ("1 2 3/4 5 6/7 8 10", "tile 10 is too large for this board, and the blank"),
        ("1 2 3/4 5/6 7 8 0", "row 2 has 2 tiles"),
        ("1 2 3 4 5 0", "do not make a square"),
        ("1 2/y 0", "`y` is not a tile"),
        ("1 2/x 0", "the blank (0 or _) is there twice"),
        ("1 2/2.5 0", "`2.5` is not a tile"),
        ("", "no tiles"),
    ] {
        let error = text.parse::<Board>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(Size::new(129, 2).is_err());
}

#[test]
fn a_file_holds_one_drawn_board() {
    for text in [
        "8 6 7\n2 5 4\n3 0 1\n",
        "# This puzzle is solvable\n3\n8 6 7 # first\n2 5 4\n3 0 1\n",
        "+-+-+-+\n|8|6|7|\n+-+-+-+\n|2|5|4|\n+-+-+-+\n|3| |1|\n+-+-+-+\n",
        "My puzzle\n\n3x3\n8 6 7\n\n2 5 4\n\n3 _ 1",
    ] {
        assert_eq!(read(text, None), [BOARD], "{text:?}");
    }
}

#[test]
fn a_file_holds_many_boards() {
    for text in [
        format!("{BOARD}\n\n{OTHER}\n"),
        "8 6 7 2 5 4 3 0 1\n1 2 3 4 5 6 0 7 8".to_owned(),
        "8 6 7\n2 5 4\n3 0 1\n\n1 2 3\n4 5 6\n0 7 8\n".to_owned(),
        format!("Hard ones\nid;Tiles\n1;{BOARD}\n;\n2;{OTHER}\n"),
    ] {
        assert_eq!(read(&text, None), [BOARD, OTHER], "{text:?}");
    }
}

#[test]
fn a_bad_row_names_its_line_and_spoils_no_other() {
    let rows = read(&format!("{BOARD}\n1 2 3/4 5 6/7 7 0\n{OTHER}"), None);
    assert_eq!([&rows[0], &rows[2]], [BOARD, OTHER]);
    assert!(rows[1].contains("boards.txt:2") && rows[1].contains("twice"), "{}", rows[1]);
}

#[test]
fn error_cells_and_oversized_files_are_refused() {
    for (text, wanted) in [
        ("#DIV/0!,6,7\n2,5,4\n3,0,1\n".to_owned(), "#DIV"),
        ("1 ".repeat(100_000), "at most 128 by 128"),
        ("1 ".repeat(1 << 20), "longer than the limit"),
        ("1\n".repeat(1_000_001), "limit of 1000000 lines"),
    ] {
        let boards = oneloop_puzzle::read_boards(&oneloop_files::Source::new("b", text), None);
        let error = boards.and_then(|mut boards| boards.remove(0)).unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn a_tables_own_sizes_are_obeyed_and_its_goals_are_not_passed_over() {
    for table in [
        "width,height,tiles\n3,2,1 2 3 4 0 5",
        "size,tiles\n3x2,1 2 3 4 0 5",
        "width,tiles\n3.0,1 2 3 4 0 5",
        "size,tiles\n2x3,1 2 3/4 0 5",
    ] {
        assert_eq!(read(table, None), ["1 2 3/4 0 5"]);
    }
    assert!(read("tiles,goal\n1 2 0 3,1 2 3 0", None)[0].contains("`goal` is not read"));
}
