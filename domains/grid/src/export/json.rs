//! An answer's details as JSON: for serde, and written straight to a buffer.

use std::sync::LazyLock;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{Details, MAX_SIDE, Point};

/// `[32766,32766],` and the rest of the last entry that is copied.
const ROOM: usize = 16;

/// A cell is `[x, y]`.
impl Serialize for Point {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.y].serialize(serializer)
    }
}

impl Serialize for Details {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut map, cells) = (serializer.serialize_map(None)?, self.route.cells());
        if self.is_whole {
            map.serialize_entry("path", cells)?;
            map.serialize_entry(
                "turning_points",
                &self.route.turning_points().collect::<Vec<_>>(),
            )?;
        } else if !cells.is_empty() {
            map.serialize_entry("partial_path", cells)?;
        }
        if let Some(reached_goal) = &self.reached_goal {
            map.serialize_entry("reached_goal", reached_goal)?;
        }
        map.end()
    }
}

impl Details {
    /// Appends the JSON object that serde would write. A path's cells take serde several times as
    /// long as jump point search takes to find them.
    pub fn write_json(&self, out: &mut Vec<u8>) {
        let cells = self.route.cells();
        out.reserve((cells.len() + 8) * ROOM);
        out.push(b'{');
        if self.is_whole {
            out.extend(b"\"path\":");
            write_cells(cells, out);
            out.extend(b",\"turning_points\":");
            let mut turns = Vec::with_capacity(cells.len());
            // Unlike `collect`, this runs through each part of the chain in a loop of its own.
            self.route.turning_points().for_each(|cell| turns.push(cell));
            write_cells(&turns, out);
        } else if !cells.is_empty() {
            out.extend(b"\"partial_path\":");
            write_cells(cells, out);
        }
        if let Some(reached_goal) = self.reached_goal {
            out.extend(format!(",\"reached_goal\":{reached_goal}").bytes());
        }
        out.push(b'}');
    }
}

/// Each column or row's digits, with their number in the last byte.
static DIGITS: LazyLock<Vec<[u8; 8]>> = LazyLock::new(|| {
    let digits = |mut number: u32| {
        let length = number.checked_ilog10().unwrap_or(0) as u8 + 1;
        let mut entry = [0, 0, 0, 0, 0, 0, 0, length];
        for digit in entry[..length.into()].iter_mut().rev() {
            (*digit, number) = (b'0' + (number % 10) as u8, number / 10);
        }
        entry
    };
    (0..MAX_SIDE).map(digits).collect()
});

fn write_cells(cells: &[Point], out: &mut Vec<u8>) {
    let (digits, mut end) = (&DIGITS[..], out.len() + 1);
    out.push(b'[');
    out.resize(end + cells.len() * ROOM + 1, 0);
    for cell in cells {
        let Some(room) = out[end..].first_chunk_mut::<ROOM>() else { break };
        let [x, y] =
            [cell.x, cell.y].map(|number| digits.get(number as usize).copied().unwrap_or_default());
        let comma = 1 + usize::from(x[7]).min(5);
        let bracket = comma + 1 + usize::from(y[7]).min(5);
        room[0] = b'[';
        room[1..][..8].copy_from_slice(&x);
        room[comma] = b',';
        room[comma + 1..][..8].copy_from_slice(&y);
        room[bracket..][..2].copy_from_slice(b"],");
        end += bracket + 2;
    }
    // The last cell's comma gives way.
    out.truncate(end - usize::from(!cells.is_empty()));
    out.push(b']');
}
