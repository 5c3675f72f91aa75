//! States that are drawn as text, one after another, as SVG.

use std::fmt::{self, Write};

use oneloop_files::escape;

use crate::Layout;
use crate::film::{MOST_CELLS, MOST_SHOTS, TooLong, write_opening};

/// The size of a character.
const ADVANCE: usize = 10;
const LINE: usize = 18;
const MARGIN: usize = 12;
const PAGE_WIDTH: usize = 900;
const SECONDS_A_FRAME: f64 = 0.7;

/// Drawings in a fixed-width font, each with its caption.
#[derive(Clone, Debug, Default)]
pub struct Flipbook(Vec<(String, String)>);

impl FromIterator<(String, String)> for Flipbook {
    /// Takes each caption with its drawing.
    fn from_iter<I: IntoIterator<Item = (String, String)>>(frames: I) -> Self {
        Self(frames.into_iter().collect())
    }
}

impl Flipbook {
    /// The drawings as an SVG.
    ///
    /// # Errors
    /// When there are more than 20,000, or a strip would have more than 200,000 characters.
    pub fn svg(&self, layout: Layout) -> Result<String, TooLong> {
        let characters = || self.0.iter().map(|(_, drawing)| drawing.len()).sum::<usize>();
        if self.0.len() > MOST_SHOTS || layout == Layout::Strip && characters() > MOST_CELLS {
            return Err(TooLong);
        }
        Ok(fmt::from_fn(|out| self.write(layout, out)).to_string())
    }

    fn frame_size(&self) -> (usize, usize) {
        let lines =
            self.0.iter().flat_map(|(caption, drawing)| drawing.lines().chain([&**caption]));
        let columns = lines.map(|line| line.chars().count()).max().unwrap_or(0);
        let rows = self.0.iter().map(|(_, drawing)| drawing.lines().count()).max().unwrap_or(0);
        (columns * ADVANCE + 2 * MARGIN, (rows + 1) * LINE + 3 * MARGIN)
    }

    fn write(&self, layout: Layout, out: &mut impl Write) -> fmt::Result {
        let ((width, height), count) = (self.frame_size(), self.0.len().max(1));
        let (across, down) = match layout {
            Layout::Animation => (1, 1),
            Layout::Strip => {
                let across = (PAGE_WIDTH / width).clamp(1, count);
                (across, count.div_ceil(across))
            }
        };
        write_opening(out, (across * width, down * height))?;
        for (frame, (caption, drawing)) in self.0.iter().enumerate() {
            if layout == Layout::Strip {
                let (x, y) = (frame % across * width, frame / across * height);
                write!(out, r#"<g transform="translate({x} {y})">"#)?;
            } else {
                write_turn(out, frame, count)?;
            }
            for (row, line) in (1..).zip(drawing.lines()) {
                let (y, line) = (MARGIN + row * LINE, escape::xml(line));
                write!(
                    out,
                    r#"<text x="{MARGIN}" y="{y}" font-family="monospace" font-size="16" text-anchor="start" xml:space="preserve">{line}</text>"#
                )?;
            }
            let (x, y) = (width / 2, height - MARGIN);
            writeln!(out, r#"<text x="{x}" y="{y}">{}</text></g>"#, escape::xml(caption))?;
        }
        writeln!(out, "</svg>")
    }
}

/// Opens a group that shows for one frame of `count`. Where nothing is animated, the first stands.
fn write_turn(out: &mut impl Write, frame: usize, count: usize) -> fmt::Result {
    let at_rest = if frame == 0 { "visible" } else { "hidden" };
    let [from, until] = [frame, frame + 1].map(|frame| frame as f64 / count as f64);
    let seconds = count as f64 * SECONDS_A_FRAME;
    write!(
        out,
        r#"<g visibility="{at_rest}"><animate attributeName="visibility" calcMode="discrete" values="{at_rest};visible;hidden" keyTimes="0;{from:.7};{until:.7}" dur="{seconds:.1}s" repeatCount="indefinite"/>"#
    )
}
