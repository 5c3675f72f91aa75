//! The film as SMIL, which plays with no script, even in an `img`.

use std::fmt::{self, Write};

use super::{CAPTION, CELL, FRAME, Film, write_opening};
use oneloop_files::escape;

const SECONDS_A_TICK: f64 = 0.1;
/// The ticks of one cell's slide, of the rest after a move, and of the rest at either end.
const SLIDE: usize = 3;
const REST: usize = 3;
const PAUSE: usize = 15;

pub(super) fn write(film: &Film, out: &mut impl Write) -> fmt::Result {
    // For each piece, how far it has come at each tick at which it starts or stops.
    let mut tracks = vec![vec![(0, (0, 0))]; film.pieces.len()];
    let (mut now, mut captions) = (PAUSE, vec![(0, "Start")]);
    for shot in &film.shots {
        captions.push((now, &shot.caption));
        for &(right, down) in &shot.steps {
            for &piece in &shot.pieces {
                let (x, y) = tracks[piece].last().map_or((0, 0), |&(_, offset)| offset);
                tracks[piece].extend([(now, (x, y)), (now + SLIDE, (x + right, y + down))]);
            }
            now += SLIDE;
        }
        now += REST;
    }
    captions.push((now, "Solved"));
    let end = now + PAUSE;
    let timing = format!(r#"dur="{:.1}s" repeatCount="indefinite""#, end as f64 * SECONDS_A_TICK);
    let share = |tick: usize| format!("{:.7}", tick as f64 / end as f64);

    let (width, height) = film.picture_size();
    write_opening(out, (width, height))?;
    writeln!(out, r#"<g transform="translate({} {FRAME})">"#, (width - film.width * CELL) / 2)?;
    film.write_board(out)?;
    for (piece, track) in film.pieces.iter().zip(&mut tracks) {
        write!(out, "<g>")?;
        piece.write(out)?;
        if let [_, .., (_, last)] = track[..] {
            track.push((end, last));
            let place = |&(_, (x, y)): &(usize, (isize, isize))| {
                format!("{} {}", x * CELL as isize, y * CELL as isize)
            };
            let values = track.iter().map(place).collect::<Vec<_>>().join(";");
            let times = track.iter().map(|&(tick, _)| share(tick)).collect::<Vec<_>>().join(";");
            write!(
                out,
                r#"<animateTransform attributeName="transform" type="translate" values="{values}" keyTimes="{times}" {timing}/>"#
            )?;
        }
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</g>")?;
    let ends = captions.iter().skip(1).map(|&(tick, _)| tick).chain([end]);
    for (&(from, caption), until) in captions.iter().zip(ends) {
        // Where nothing is animated, the first caption stands.
        let at_rest = if from == 0 { "visible" } else { "hidden" };
        writeln!(
            out,
            r#"<text x="{}" y="{}" visibility="{at_rest}">{}<animate attributeName="visibility" calcMode="discrete" values="{at_rest};visible;hidden" keyTimes="0;{};{}" {timing}/></text>"#,
            width / 2,
            height - CAPTION / 3,
            escape::xml(caption),
            share(from),
            share(until),
        )?;
    }
    writeln!(out, "</svg>")
}
