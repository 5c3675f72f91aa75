//! A solution as pictures.

use oneloop_draw::Film;

use crate::metric::Push;
use crate::puzzle::Puzzle;

impl Puzzle {
    /// The pushes as a film. A tile's colour is that of its row in the goal.
    pub fn film(&self, pushes: &[Push]) -> Film {
        let (size, homes) = (self.board.size(), self.goal.cells_by_tile());
        let mut film = Film::new(size.width(), size.height());
        for (tile, cell) in self.board.cells_by_tile().into_iter().enumerate().skip(1) {
            let row = size.place(homes.get(tile).copied().unwrap_or(tile)).1;
            let hue = (row * 300 / size.height()) as u16;
            film.add_piece(self.name(tile as u16), vec![size.place(cell)], hue);
        }
        for push in pushes {
            let pieces = push.tiles.iter().map(|&tile| usize::from(tile).wrapping_sub(1)).collect();
            let caption = format!("{}. {}", push.number(), self.spell(push));
            film.add_move(caption, pieces, vec![push.direction.offset()]);
        }
        film
    }
}
