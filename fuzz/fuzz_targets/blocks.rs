#![no_main]

use oneloop::Limits;
use oneloop_blocks::{PuzzleReader, Request, Rules};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [boards, goal] = oneloop_fuzz::sources(bytes);
    let mut reader = PuzzleReader::default();
    reader.goal = Some(goal.text().to_owned()).filter(|goal| !goal.is_empty());
    for rules in [Rules::Free, Rules::RushHour] {
        reader.rules = rules;
        for puzzle in reader.read(&boards).into_iter().flatten().flatten().take(3) {
            let limits = Limits::none().expansions(200);
            let answer = Request::default().solve(&puzzle, &limits, &mut ()).unwrap();
            let mut board = puzzle.board().clone();
            assert!(answer.details.actions.iter().flatten().all(|step| board.make(step)));
        }
    }
});
