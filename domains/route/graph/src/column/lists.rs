//! Lists that lie end to end in one array, with another that says where each begins.

use std::ops::Range;

use bytemuck::Pod;

use super::{Column, Items};

/// Whether `starts` cuts `items` items into `lists` lists.
#[expect(clippy::needless_bitwise_bool, reason = "without branches it is checked in bulk")]
pub fn cuts(starts: &Column<u32>, lists: usize, items: usize) -> bool {
    let rises = move |_, run: &[u32]| {
        run.iter().zip(&run[1..]).fold(true, |sorted, (a, b)| sorted & (a <= b))
            && run[run.len() - 1] as usize <= items
    };
    starts.len() == lists + 1
        && (starts[0], starts[lists] as usize) == (0, items)
        && starts.keeps_to(rises)
}

/// The places of one list's items.
#[inline(always)]
pub fn span<'a>(starts: impl Into<Items<'a, u32>>, list: u32) -> Range<usize> {
    let ends = starts.into().get(list as usize..list as usize + 2);
    ends.map_or(0..0, |ends| ends[0] as usize..ends[1] as usize)
}

/// The list that the item at `place` belongs to.
#[inline]
pub fn owner<'a>(starts: impl Into<Items<'a, u32>>, place: u32) -> u32 {
    starts.into().partition_point(|&start| start <= place) as u32 - 1
}

/// A counting sort: where each key's items begin, and the items' numbers in order of their keys.
pub fn group(
    key_count: usize,
    keys: impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone,
) -> (Vec<u32>, Vec<u32>) {
    let (mut starts, mut order) = (vec![0; key_count + 1], vec![0; keys.len()]);
    keys.clone().for_each(|key| starts[key as usize] += 1);
    for key in 0..key_count {
        starts[key + 1] += starts[key];
    }
    for (item, key) in keys.enumerate().rev() {
        starts[key as usize] -= 1;
        order[starts[key as usize] as usize] = item as u32;
    }
    (starts, order)
}

/// Many short lists, end to end. If all are empty it takes no room.
#[derive(Clone, Debug)]
pub struct Lists<T: Pod> {
    pub starts: Column<u32>,
    pub items: Column<T>,
}

impl<T: Pod> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: Column::default(), items: Column::default() }
    }
}

impl<T: Pod> Lists<T> {
    /// `None` if there are too many items to number.
    pub fn new<'a>(lists: impl Iterator<Item = &'a [T]>) -> Option<Self> {
        let (mut starts, mut items) = (vec![0], Vec::new());
        for list in lists {
            items.extend_from_slice(list);
            starts.push(u32::try_from(items.len()).ok()?);
        }
        let starts = if items.is_empty() { Vec::new() } else { starts };
        Some(Self { starts: starts.into(), items: items.into() })
    }

    #[inline]
    pub fn range(&self, index: u32) -> Range<usize> {
        span(&self.starts, index)
    }

    #[inline]
    pub fn get(&self, index: u32) -> &[T] {
        &self.items[self.range(index)]
    }

    #[inline]
    pub fn is_sound(&self, lists: usize) -> bool {
        self.starts.len() + self.items.len() == 0 || cuts(&self.starts, lists, self.items.len())
    }
}

impl Lists<u8> {
    /// Adds a text to lists that are being built; `None` if there is too much to number.
    pub fn push(&mut self, text: &str) -> Option<()> {
        let (Column::Built(starts), Column::Built(items)) = (&mut self.starts, &mut self.items)
        else {
            return None;
        };
        starts.extend(starts.is_empty().then_some(0));
        items.extend_from_slice(text.as_bytes());
        starts.push(u32::try_from(items.len()).ok()?);
        Some(())
    }

    /// Whether it is sound, for however many lists it has.
    pub(crate) fn is_well_cut(&self) -> bool {
        self.is_sound(self.starts.len().saturating_sub(1))
    }

    #[inline]
    pub fn text(&self, index: u32) -> &str {
        text(self.get(index))
    }
}

/// Only a damaged index has bytes that are no text.
#[inline]
pub fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or("\u{fffd}")
}
