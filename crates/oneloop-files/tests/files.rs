//! Files as people save them, and files that are damaged or hostile.

use std::fs;
use std::io::{self, Write};

use oneloop_files::*;

fn edges(text: &str) -> Vec<(usize, String, f64)> {
    let source = Source::new("edges.csv", text);
    let table = Table::new(&source, |cell| ["from", "to"].contains(&cell));
    let (to, cost) = (table.column(&["to"]).unwrap_or(1), table.column(&["cost"]).unwrap_or(2));
    let read = |row: Row<'_>| (row.line(), row.cell(to).to_owned(), row.number(cost).unwrap());
    table.rows().map(|row| read(row.unwrap())).collect()
}

#[test]
fn every_way_to_save_a_table_reads_the_same() {
    for (text, line) in [
        ("from,to,cost\nA,New York,2.5\n", 2),
        ("\u{feff}FROM;To ;Cost\r\nA;New York;2,5\r\n;;\r\n", 2),
        ("Roads from here, and back\n\nfrom\tto\tcost\n\n\nA\tNew York\t2.5", 6),
        ("sep=;\nfrom;to;cost\rA;New York;2.5\rfrom;to;cost\r", 3),
        ("from, to, cost\nA, \"New York\", 2.5\n", 2),
        ("from   to  cost\nA  \"New York\"  2.5\n", 2),
        ("A|New York|2.5\n", 1),
        ("A;New York;2,5\n", 1),
    ] {
        assert_eq!(edges(text), [(line, "New York".to_owned(), 2.5)], "{text:?}");
    }
}

#[test]
fn table_errors_name_the_line_and_the_cause() {
    let source = Source::new("t.tsv", "from\tlength\n\nA\t1,234\nB\tfar\nC\n");
    let table = Table::new(&source, |cell| cell == "from");
    assert!(table.require(&["lenght"]).unwrap_err().to_string().contains("did you mean `length`?"));
    let errors: Vec<_> =
        table.rows().map(|row| row.unwrap().number(1).unwrap_err().to_string()).collect();
    assert_eq!(
        errors[0],
        "t.tsv:3: `1,234` could mean 1234 or 1.234; write one of those\n  | A\t1,234"
    );
    assert!(errors[1].starts_with("t.tsv:4: `far` is not") && errors[2].contains("is empty"));
}

#[test]
fn numbers_are_read_as_they_are_typeset() {
    use oneloop_files::{number, whole_number};
    assert_eq!(["−2.5", "-2.5", "inf", "−-1"].map(number), [Some(-2.5), Some(-2.5), None, None]);
    let whole = ["3", "3.000e+00", "3.5", "-3", "256"].map(whole_number::<u8>);
    assert_eq!(whole, [Some(3), Some(3), None, None, None]);
    assert_eq!(["−3", "5e9"].map(whole_number::<i64>), [Some(-3), Some(5_000_000_000)]);
}

#[test]
fn text_is_unpacked_and_decoded_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("names.TXT.GZ");
    let utf16: Vec<u8> = "\u{feff}Zürich\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&utf16).unwrap();
    fs::write(&path, packer.finish().unwrap()).unwrap();
    assert_eq!(
        (extension(&path).as_str(), Source::read(&path, 100).unwrap().text()),
        ("txt", "Zürich\n")
    );

    let latin = folder.path().join("latin.txt");
    fs::write(&latin, b"Bern\nZ\xfcrich\n").unwrap();
    assert_eq!(Source::read(&latin, 100).unwrap_err().line(), Some(2));
    assert!(Source::read(&latin, 5).unwrap_err().cause().contains("limit"));
}

#[test]
fn a_gzip_bomb_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bomb.gz");
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    packer.write_all(&vec![b' '; 1 << 20]).unwrap();
    fs::write(&path, packer.finish().unwrap().repeat(500)).unwrap();
    let error = io::copy(&mut open(&path, MAX_FILE_BYTES).unwrap(), &mut io::sink()).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::FileTooLarge);
}

#[test]
fn a_failed_write_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.txt");
    write_atomically(&path, |out| out.write_all(b"old")).unwrap();
    let failing = |out: &mut dyn Write| {
        out.write_all(&vec![0; 1 << 20]).and(Err(io::ErrorKind::StorageFull.into()))
    };
    assert_eq!(
        write_atomically(&path, failing).unwrap_err().kind(),
        ErrorKind::Io(io::ErrorKind::StorageFull)
    );
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_stored_file_is_read_whole_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let (first, second) = (StoredFormat::new("table", 1), StoredFormat::new("table", 2));
    second.write(&path, &[b"abc"]).unwrap();
    assert_eq!(first.open(&path).unwrap_err().kind(), ErrorKind::Newer);
    first.write(&path, &[b"ab", b"c"]).unwrap();
    let stored = second.open(&path).unwrap();
    assert_eq!((stored.version(), stored.read().unwrap()), (1, b"abc".to_vec()));
    let whole = fs::read(&path).unwrap();
    for index in 0..whole.len() {
        let mut altered = whole.clone();
        altered[index] ^= 4;
        for bytes in [&altered[..], &whole[..index]] {
            fs::write(&path, bytes).unwrap();
            assert!(first.open(&path).and_then(Stored::read).is_err(), "byte {index}");
        }
    }
}

#[test]
fn names_stay_text() {
    assert_eq!(escape::terminal("a\x1b[2J\nb"), "a\u{fffd}[2J\u{fffd}b");
    assert_eq!(escape::xml("<a b=\"\x01\">&"), "&lt;a b=&quot;\u{fffd}&quot;&gt;&amp;");
    assert_eq!(
        (escape::spreadsheet("=1+1"), escape::spreadsheet("-3")),
        ("'=1+1".into(), "-3".into())
    );
    assert_eq!(near_name("Zurch", ["Bern", "Zürich"]), Some("Zürich"));
    assert_eq!(near_name("Basel", ["Bern", "Zürich"]), None);
}

#[test]
fn a_quote_that_is_never_closed_names_its_line() {
    let source = Source::new("t", "from,to,name\na,b,Low\nb,c,\"Main\nc,d,High\nd,e,Mill\n");
    let rows: Vec<_> = Table::new(&source, |cell| cell == "from").rows().collect();
    let error = rows.iter().find_map(|row| row.as_ref().err()).unwrap();
    assert_eq!(error.line(), Some(3));
    assert!(error.cause().contains("quote"), "{error}");
}

#[test]
fn a_column_shows_which_mark_is_the_decimal_one() {
    for (cells, wanted) in [
        (["1.200", "400,5"], [1200.0, 400.5]),
        (["1.200", "400.5"], [1.2, 400.5]),
        (["1,200", "400.5"], [1200.0, 400.5]),
        (["1.200", "1.234.567,5"], [1200.0, 1_234_567.5]),
        (["1'200", "1 400,5"], [1200.0, 1400.5]),
    ] {
        let text = format!("from;to;cost\na;b;{}\nb;c;{}\n", cells[0], cells[1]);
        let costs: Vec<_> = edges(&text).into_iter().map(|(.., cost)| cost).collect();
        assert_eq!(costs, wanted, "{text}");
    }
}

#[test]
fn spaces_and_tabs_may_be_mixed() {
    let ends = edges("from to\tcost\na\tb 1\nb  c\t2\n");
    assert_eq!(ends, [(2, "b".to_owned(), 1.0), (3, "c".to_owned(), 2.0)]);
}

#[test]
fn another_encoding_is_read_when_it_is_named() {
    let read = |name: &str| Source::from_bytes_as("t", b"Z\xfcrich \x80", name.parse().unwrap());
    assert_eq!(read("Windows-1252").unwrap().text(), "Zürich €");
    assert_eq!(read("utf-8").unwrap_err().settings()[0].name, "encoding");
    assert!("klingon".parse::<Encoding>().is_err());
}

#[test]
fn a_binary_file_is_named_and_not_printed() {
    for (bytes, name) in [
        (&b"SQLite format 3\0\x10\x00"[..], "GeoPackage"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "JPEG"),
        (b"\x01\x02\0\x03", "not UTF-8"),
    ] {
        let error = Source::from_bytes("t", bytes).unwrap_err().to_string();
        assert!(error.contains(name) && !error.contains(char::is_control), "{error}");
    }
}

#[test]
fn a_sheet_of_a_workbook_is_a_table() {
    let workbook = include_bytes!("two-sheets.xlsx");
    let sheet = Source::from_bytes("book.xlsx#roads", workbook).unwrap();
    assert_eq!(edges(sheet.text()), [(4, "New \"York\"".to_owned(), 0.3)]);
    assert!(
        Source::from_bytes("book.xlsx", workbook).unwrap_err().cause().contains("Roads, Notes")
    );
    assert!(Source::from_bytes("book.xlsx", &workbook[..900]).is_err());
}

#[cfg(unix)]
#[test]
fn an_output_loses_nothing() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [link, target, locked] = ["link", "target", "locked"].map(|name| folder.path().join(name));
    symlink("target", &link).unwrap();
    let refusal =
        |inputs: &[&_], outputs: &[&_]| check_outputs(inputs, outputs).unwrap_err().to_string();
    assert!(refusal(&[], &[link.as_path(), &target]).contains("two outputs"));
    assert!(refusal(&[], &[&folder.path().join("no/folder")]).contains("no/folder"));
    assert!(refusal(&["-".as_ref(), "-".as_ref()], &[]).contains("twice"));

    write_atomically(&link, |out| out.write_all(b"new")).unwrap();
    assert!(link.is_symlink() && fs::read(&target).unwrap() == b"new");
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o111, 0);
    assert!(refusal(&[&target], &[&link]).contains("is an input"));

    fs::write(&locked, "old").unwrap();
    fs::set_permissions(&locked, fs::Permissions::from_mode(0o444)).unwrap();
    assert!(refusal(&[], &[&locked]).contains("read-only"));
    assert!(write_atomically(&locked, |out| out.write_all(b"new")).is_err());
    assert_eq!(fs::read(&locked).unwrap(), b"old");
}
