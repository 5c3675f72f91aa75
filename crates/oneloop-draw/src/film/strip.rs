//! The film as rows of pictures, each with an arrow for the move to make.

use std::fmt::{self, Write};

use super::{CAPTION, CELL, FRAME, Film, Shot, write_opening};
use oneloop_files::escape;

const PAGE_WIDTH: usize = 1100;
const MARGIN: usize = 14;
const ARROW_HEAD: &str = r##"<marker id="head" viewBox="0 0 10 10" refX="7" refY="5" markerWidth="4" markerHeight="4" orient="auto"><path d="M0 0L10 5L0 10z" fill="#111"/></marker>"##;

pub(super) fn write(film: &Film, out: &mut impl Write) -> fmt::Result {
    let (width, height) = film.picture_size();
    let pictures = film.shots.len() + 1;
    let columns = (PAGE_WIDTH / (width + MARGIN)).clamp(1, pictures);
    let (across, down) = (width + MARGIN, height + MARGIN);
    write_opening(out, (MARGIN + columns * across, MARGIN + pictures.div_ceil(columns) * down))?;
    write!(out, r#"<defs>{ARROW_HEAD}<g id="board">"#)?;
    film.write_board(out)?;
    writeln!(out, "</g>")?;
    for (number, piece) in film.pieces.iter().enumerate() {
        write!(out, r#"<g id="p{number}">"#)?;
        piece.write(out)?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</defs>")?;

    let mut offsets = vec![(0, 0); film.pieces.len()];
    for (index, shot) in film.shots.iter().map(Some).chain([None]).enumerate() {
        let left = MARGIN + index % columns * across + (width - film.width * CELL) / 2;
        let top = MARGIN + index / columns * down + FRAME;
        write!(out, r##"<g transform="translate({left} {top})"><use href="#board"/>"##)?;
        for (number, (x, y)) in offsets.iter().enumerate() {
            write!(out, r##"<use href="#p{number}" x="{x}" y="{y}"/>"##)?;
        }
        if let Some(shot) = shot {
            write_arrow(film, shot, &offsets, out)?;
            for (&piece, (right, down)) in shot
                .pieces
                .iter()
                .flat_map(|piece| shot.steps.iter().map(move |step| (piece, step)))
            {
                let (x, y) = offsets[piece];
                offsets[piece] = (x + right * CELL as isize, y + down * CELL as isize);
            }
        }
        let caption = escape::xml(shot.map_or("Solved", |shot| &shot.caption));
        let (x, y) = (film.width * CELL / 2, height - FRAME - CAPTION / 3);
        writeln!(out, r#"<text x="{x}" y="{y}">{caption}</text></g>"#)?;
    }
    writeln!(out, "</svg>")
}

/// From beside the label of the piece that leads, along its way.
fn write_arrow(
    film: &Film,
    shot: &Shot,
    offsets: &[(isize, isize)],
    out: &mut impl Write,
) -> fmt::Result {
    const CLEAR_OF_THE_LABEL: isize = 12;
    let (Some(&piece), Some(&(right, down))) = (shot.pieces.first(), shot.steps.first()) else {
        return Ok(());
    };
    let (middle, offset) = (film.pieces[piece].middle(), offsets[piece]);
    let (mut x, mut y) = (middle.0 as isize + offset.0, middle.1 as isize + offset.1);
    write!(
        out,
        r#"<path d="M{} {}"#,
        x + right * CLEAR_OF_THE_LABEL,
        y + down * CLEAR_OF_THE_LABEL
    )?;
    for (right, down) in &shot.steps {
        (x, y) = (x + right * CELL as isize, y + down * CELL as isize);
        write!(out, "L{x} {y}")?;
    }
    write!(out, r##"" fill="none" stroke="#111" stroke-width="3" marker-end="url(#head)"/>"##)
}
