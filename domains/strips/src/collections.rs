//! The containers that every stage shares.

use std::ops::Index;

use foldhash::fast::FixedState;
use smallvec::SmallVec;

/// A fixed seed, so that the same task always gives the same plan.
pub(crate) type Map<K, V> = std::collections::HashMap<K, V, FixedState>;
/// A set that numbers its items in the order of their arrival.
pub(crate) type Numbered<T> = indexmap::IndexSet<T, FixedState>;
/// A few ids.
pub(crate) type Tuple = SmallVec<[u32; 4]>;

/// Many short lists, end to end.
#[derive(Clone, Debug)]
pub(crate) struct Lists<T = u32> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl<T> Lists<T> {
    /// Adds a list, and gives its number.
    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = T>) -> u32 {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
        self.len() - 1
    }

    pub(crate) fn len(&self) -> u32 {
        self.starts.len() as u32 - 1
    }

    pub(crate) fn item_count(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        (0..self.len()).map(|list| &self[list])
    }
}

impl<T: Copy + Default> Lists<T> {
    /// `count` lists, from pairs of a list's number and an item.
    pub(crate) fn grouped(count: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts = vec![0_u32; count + 2];
        pairs.clone().for_each(|(list, _)| starts[list as usize + 2] += 1);
        for list in 1..starts.len() {
            starts[list] += starts[list - 1];
        }
        let mut items = vec![T::default(); starts[count + 1] as usize];
        pairs.for_each(|(list, item)| {
            let next = &mut starts[list as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        });
        starts.pop();
        Self { starts, items }
    }
}

impl Lists {
    /// For each of `count` items, the lists that hold it.
    pub(crate) fn inverted(&self, count: usize) -> Self {
        let pairs =
            (0..).zip(self.iter()).flat_map(|(at, list)| list.iter().map(move |&i| (i, at)));
        Self::grouped(count, pairs)
    }
}

impl<T> Index<u32> for Lists<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, list: u32) -> &[T] {
        let ends = &self.starts[list as usize..list as usize + 2];
        &self.items[ends[0] as usize..ends[1] as usize]
    }
}

impl<T, L: IntoIterator<Item = T>> FromIterator<L> for Lists<T> {
    fn from_iter<I: IntoIterator<Item = L>>(lists: I) -> Self {
        let mut all = Self::default();
        for list in lists {
            all.push(list);
        }
        all
    }
}
