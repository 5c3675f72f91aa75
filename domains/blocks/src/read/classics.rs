//! Puzzles that go by name.

/// The names, the board and the goal.
const CLASSICS: [(&[&str], &str, &str); 6] = [
    (
        &["klotski", "huarongdao", "anerouge"],
        "BAAC/BAAC/DEEF/DGHF/I..J",
        "..../..../..../.AA./.AA.",
    ),
    (&["century"], "BAAC/DAAE/DF.E/GF.H/IIJJ", "..../..../..../.AA./.AA."),
    (&["quzzle"], "AABB/AACD/..CD/EFFG/EHHI", "..AA/..AA/..../..../...."),
    (
        &["dadspuzzler", "dadspuzzle", "pennant"],
        "AABB/AACC/DE../FGHH/FGII",
        "..../..../..../AA../AA..",
    ),
    (&["climb12"], "##.##/B...C/BDDEC/FDEEG/HHAII/JAAAK", "##A##/.AAA./...../...../...../....."),
    (
        &["climb15"],
        "##.##/B...C/DEFGG/DEFFG/HHIJJ/HIIJJ/KKALL/MAAAN",
        "##A##/.AAA./...../...../...../...../...../.....",
    ),
];

/// The board and the goal. Letter case, spaces, hyphens and apostrophes do not matter.
pub(super) fn named(name: &str) -> Option<[&'static str; 2]> {
    let signs = || name.trim().chars().filter(|sign| !" -_'’".contains(*sign));
    let is_it = |known: &&str| signs().map(|sign| sign.to_ascii_lowercase()).eq(known.chars());
    CLASSICS
        .iter()
        .find(|classic| classic.0.iter().any(is_it))
        .map(|&(_, board, goal)| [board, goal])
}
