//! A solution as pictures.

use oneloop_draw::Film;

use crate::board::Board;
use crate::metric::Push;

/// The pushes as a film. A tile's colour is that of its row in `goal`.
pub fn film(board: &Board, goal: &Board, pushes: &[Push]) -> Film {
    let (size, homes) = (board.size(), goal.cells_by_tile());
    let mut film = Film::new(size.width(), size.height());
    for (tile, cell) in board.cells_by_tile().into_iter().enumerate().skip(1) {
        let row = size.place(homes.get(tile).copied().unwrap_or(tile)).1;
        film.add_piece(
            tile.to_string(),
            vec![size.place(cell)],
            (row * 300 / size.height()) as u16,
        );
    }
    for push in pushes {
        let pieces = push.tiles.iter().map(|&tile| usize::from(tile).wrapping_sub(1)).collect();
        film.add_move(format!("{}. {push}", push.number()), pieces, vec![push.direction.offset()]);
    }
    film
}
