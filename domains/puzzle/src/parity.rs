//! Which boards can reach which, without a search.

use crate::board::Board;

impl Board {
    /// Whether any moves lead from this board to `goal`.
    ///
    /// Every move is one swap and takes the blank one step, so the two counts are odd together or
    /// even together. On a board with two or more rows and columns that is also enough.
    pub fn can_reach(&self, goal: &Self) -> bool {
        let order = |board: &Self| {
            board.tiles().iter().copied().filter(|&tile| tile != 0).collect::<Vec<_>>()
        };
        match self.size() {
            size if size != goal.size() => false,
            size if size.is_line() => order(self) == order(goal),
            _ => self.swaps_to(goal) % 2 == self.blank_steps_to(goal) % 2,
        }
    }

    /// The fewest swaps of two cells that make this board `goal`.
    pub(crate) fn swaps_to(&self, goal: &Self) -> usize {
        let (homes, mut tiles, mut swaps) = (goal.cells_by_tile(), self.tiles().to_vec(), 0);
        for cell in 0..tiles.len() {
            while tiles[cell] != goal.tiles()[cell] {
                let home = homes[usize::from(tiles[cell])];
                tiles.swap(cell, home);
                swaps += 1;
            }
        }
        swaps
    }

    pub(crate) fn blank_steps_to(&self, goal: &Self) -> usize {
        self.size().steps(self.blank_cell(), goal.blank_cell())
    }
}
