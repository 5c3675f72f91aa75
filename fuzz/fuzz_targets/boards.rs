#![no_main]

use oneloop_puzzle::{Board, Goal, read_boards};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [source] = oneloop_fuzz::sources(bytes);
    let typed = source.text().parse::<Board>();
    for board in read_boards(&source, None).into_iter().flatten().flatten().chain(typed) {
        let _ = board.can_reach(&Goal::Snail.board(board.size()));
    }
});
