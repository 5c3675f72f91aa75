use alloc::{boxed::Box, vec::Vec};

use super::Frontier;
use super::heads::{BUCKETS as DAYS, Heads, NONE, WORDS};
use super::overflow::OverflowHeap;
use crate::candidate::Candidate;
use crate::cost::float_of;
use crate::{Cost, StateId, grow};

/// So far below the largest `i64` that the difference of two days cannot wrap into the year.
const LAST_START: i64 = 1 << 61;
/// An entry that would pass more than this many in its day goes to the overflow heap.
const MOST_PASSED: usize = 8;
/// With this many days for each early entry, few share a day and few days are empty.
const DAYS_AN_ENTRY: usize = 8;
/// The days are resized once the steps wasted pay for that: these, and some for each entry.
const FIRST_PATIENCE: usize = 64;
const PATIENCE_AN_ENTRY: usize = 8;

/// A calendar queue (Brown, 1988): Dial's buckets for float priorities.
///
/// Each bucket is a day, which holds a short range of priorities in order. The days are resized to
/// suit the entries, whatever their unit. An entry outside the coming year, or in a crowded day,
/// waits in an overflow heap, so the order is right under every strategy.
#[derive(Clone, Debug)]
pub struct Calendar {
    /// Every day is a sorted list linked through this one pool, which stays in cache.
    pool: Vec<Entry>,
    free: u32,
    year: Box<Heads>,
    /// The entries in the year.
    filed: usize,
    /// No entry in the year is before this, nor a whole year after it.
    today: i64,
    days_a_unit: f64,
    /// The steps that may still be wasted before the days are resized.
    patience: usize,
    others: OverflowHeap,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    priority: f64,
    id: StateId,
    next: u32,
}

impl Default for Calendar {
    fn default() -> Self {
        Self {
            pool: Vec::new(),
            free: NONE,
            year: Heads::empty(),
            filed: 0,
            today: 0,
            days_a_unit: 1.0,
            patience: FIRST_PATIENCE,
            others: OverflowHeap::default(),
        }
    }
}

impl Calendar {
    /// Never earlier for a higher priority, which is all that the order rests on.
    #[inline(always)]
    fn day_of(&self, priority: f64) -> i64 {
        (priority * self.days_a_unit) as i64
    }

    #[inline(always)]
    fn waste(&mut self, steps: usize) {
        self.patience = self.patience.saturating_sub(steps);
    }

    #[inline(always)]
    fn put(&mut self, id: StateId, priority: f64) {
        let day = self.day_of(priority);
        if day.wrapping_sub(self.today) as u64 >= DAYS as u64 {
            return self.put_aside(id, priority);
        }
        let day = day as usize % DAYS;
        let (mut previous, mut next, mut passed) = (NONE, self.year.heads[day], 0);
        while let Some(entry) = self.pool.get(next as usize).filter(|it| it.priority < priority) {
            if passed == MOST_PASSED {
                return self.put_aside(id, priority);
            }
            (previous, next, passed) = (next, entry.next, passed + 1);
            self.waste(1);
        }
        let place = self.allocate(Entry { priority, id, next });
        match self.pool.get_mut(previous as usize) {
            Some(previous) => previous.next = place,
            None => self.year.heads[day] = place,
        }
        self.year.used[day / 64] |= 1 << (day % 64);
        self.filed += 1;
    }

    #[inline(always)]
    fn put_aside(&mut self, id: StateId, priority: f64) {
        self.others.push(priority.ordinal(), id);
        self.waste(MOST_PASSED);
    }

    #[inline(always)]
    fn allocate(&mut self, entry: Entry) -> u32 {
        let Some(vacant) = self.pool.get_mut(self.free as usize) else {
            grow::push(&mut self.pool, entry);
            return self.pool.len() as u32 - 1;
        };
        core::mem::replace(&mut self.free, core::mem::replace(vacant, entry).next)
    }

    /// The first day with an entry, of which there must be one.
    #[inline(always)]
    fn first_day(&mut self) -> i64 {
        let (mut word, bit) = (self.today >> 6, self.today & 63);
        let mut bits = self.year.used[word as usize % WORDS] >> bit << bit;
        while bits == 0 {
            word += 1;
            bits = self.year.used[word as usize % WORDS];
            self.waste(usize::from(bits == 0));
        }
        word * 64 + i64::from(bits.trailing_zeros())
    }

    #[inline(always)]
    fn take(&mut self) -> Option<(StateId, f64)> {
        if self.filed == 0 {
            let (id, priority) = self.take_other()?;
            self.begin_at(priority);
            return Some((id, priority));
        }
        let first = self.first_day();
        let day = first as usize % DAYS;
        let place = self.year.heads[day];
        let Entry { priority, id, next } = self.pool[place as usize];
        if !self.others.is_empty() && self.others.least() < priority.ordinal() {
            return self.take_other();
        }
        self.pool[place as usize].next = core::mem::replace(&mut self.free, place);
        self.year.heads[day] = next;
        self.year.used[day / 64] &= !(u64::from(next == NONE) << (day % 64));
        (self.today, self.filed) = (first, self.filed - 1);
        Some((id, priority))
    }

    #[inline(always)]
    fn take_other(&mut self) -> Option<(StateId, f64)> {
        let (ordinal, id) = self.others.pop()?;
        Some((id, float_of(ordinal)))
    }

    /// Moves the year, which must be empty.
    #[inline(always)]
    fn begin_at(&mut self, priority: f64) {
        self.today = self.day_of(priority).clamp(-LAST_START, LAST_START);
    }

    /// Files every entry anew, in days that suit the earlier half of them.
    #[cold]
    #[inline(never)]
    fn resize_days(&mut self) {
        let entries: Vec<_> = core::iter::from_fn(|| self.take()).collect();
        if let Some(&(_, least)) = entries.first() {
            let half = entries.len() / 2;
            let days = (half * DAYS_AN_ENTRY).min(DAYS / 8) as f64;
            let days_a_unit = days / (entries[half].1 - least);
            if days_a_unit.is_normal() {
                self.days_a_unit = days_a_unit;
            }
            self.begin_at(least);
        }
        entries.iter().rev().for_each(|&(id, priority)| self.put(id, priority));
        self.patience = FIRST_PATIENCE + PATIENCE_AN_ENTRY * entries.len();
    }
}

impl<C> Frontier<f64, C> for Calendar {
    const ORDERED: bool = true;

    #[inline(always)]
    fn insert(&mut self, id: StateId, priority: f64, _: &Candidate<C>) {
        self.put(id, priority);
    }

    #[inline(always)]
    fn remove_choice(&mut self) -> Option<StateId> {
        if self.patience == 0 {
            self.resize_days();
        }
        self.take().map(|(id, _)| id)
    }

    /// The size of a day is forgotten too, so that no search breaks its ties by an earlier one.
    fn clear(&mut self) {
        self.year.clear();
        self.pool.clear();
        self.others.clear();
        (self.free, self.filed, self.today) = (NONE, 0, 0);
        (self.days_a_unit, self.patience) = (1.0, FIRST_PATIENCE);
    }

    fn memory(&self) -> usize {
        size_of_val(self.pool.as_slice()) + self.others.memory()
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Steps of every size, which rise, fall, tie and change their unit on the way.
    #[test]
    fn the_least_priority_comes_out_first() {
        let mut calendar = Calendar::default();
        for seed in 0..60 {
            let rng = &mut rand_chacha::ChaCha8Rng::seed_from_u64(seed);
            let (mut priorities, mut waiting) = (Vec::new(), Vec::new());
            let (mut floor, mut unit) = ([0.0, -1e4, 1e18, -1e300][seed as usize % 4], 1.0);
            Frontier::<f64, f64>::clear(&mut calendar);
            for _ in 0..2000 {
                if rng.random_bool(0.005) {
                    unit = f64::from_bits(rng.random_range(1023 - 40..1023 + 40) << 52);
                }
                for _ in 0..rng.random_range(0..4) {
                    let step = match rng.random_range(0..100) {
                        0 if seed % 5 == 0 => f64::MAX,
                        0..5 => -rng.random_range(0.0..1.0),
                        5..20 => f64::from(rng.random_range(0..3)),
                        _ => rng.random_range(0.0..100.0),
                    };
                    let id = StateId(priorities.len() as u32);
                    priorities.push(floor + unit * step);
                    waiting.push(id);
                    calendar.put(id, floor + unit * step);
                }
                let least = waiting.iter().map(|id| priorities[id.index()]).reduce(f64::min);
                let taken = Frontier::<f64, f64>::remove_choice(&mut calendar);
                assert_eq!(taken.map(|id| priorities[id.index()]), least, "seed {seed}");
                waiting.retain(|&id| Some(id) != taken);
                floor = least.filter(|least| least.is_finite()).unwrap_or(floor);
            }
        }
    }
}
