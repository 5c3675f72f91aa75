use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::board::Board;

/// Endless boards that can reach `goal`, each as likely as any other, the same for the same seed.
pub fn random_boards(goal: &Board, seed: u64) -> impl Iterator<Item = Board> + use<> {
    let (goal, to_reach) = (goal.clone(), goal.clone());
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let shuffled = move || {
        let mut tiles = goal.tiles().to_vec();
        if goal.size().is_line() {
            tiles.remove(goal.blank_cell());
            tiles.insert(rng.random_range(0..=tiles.len()), 0);
        } else {
            tiles.shuffle(&mut rng);
        }
        Board::of_permutation(goal.size(), tiles)
    };
    std::iter::repeat_with(shuffled).filter(move |board| board.can_reach(&to_reach))
}
