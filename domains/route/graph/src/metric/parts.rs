//! Roads that have changed only in part, and so cost more along one stretch than along another.

use bytemuck::{Pod, Zeroable};

use super::Metric;
use crate::topology::Stretch;

/// A part of a road, from where the one before it ends. Indexes store these.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Part {
    pub road: u32,
    /// The share of the road at which it ends.
    pub to: f32,
    /// What the whole road would cost if it were all like this part; infinity if this is closed.
    pub cost: f64,
    /// Likewise its time; zero if the graph has none.
    pub seconds: f64,
}

/// Each part with the share at which it begins.
fn with_beginnings(parts: &[Part]) -> impl Iterator<Item = (f32, Part)> {
    [0.0].into_iter().chain(parts.iter().map(|part| part.to)).zip(parts.iter().copied())
}

/// The sum of an `amount` of the parts, over as much of each as lies in `stretch`.
pub fn sum_along(parts: &[Part], stretch: Stretch, amount: fn(&Part) -> f64) -> f64 {
    let overlaps = with_beginnings(parts).map(|(from, part)| {
        (
            Stretch::part(part.road, from.max(stretch.from), part.to.min(stretch.to)).share(),
            amount(&part),
        )
    });
    overlaps
        .filter(|&(share, _)| share > 0.0)
        .fold(0.0, |sum, (share, amount)| sum + share * amount)
}

impl Metric {
    /// The parts of a road; none if it is the same all along.
    #[inline]
    pub(crate) fn parts_of(&self, road: u32) -> &[Part] {
        let rest = &(*self.parts)[self.parts.partition_point(|part| part.road < road)..];
        &rest[..rest.partition_point(|part| part.road == road)]
    }

    /// The parts of a road, or the whole as one.
    pub fn parts_or_whole(&self, road: u32) -> Vec<Part> {
        match self.parts_of(road) {
            [] => vec![self.whole(road)],
            parts => parts.to_vec(),
        }
    }

    fn whole(&self, road: u32) -> Part {
        let seconds = self.durations.get(road as usize).copied().unwrap_or(0.0);
        Part { road, to: 1.0, cost: self.road_cost(road), seconds }
    }

    /// An `amount` of less than a whole road.
    pub(super) fn of_stretch(&self, stretch: Stretch, amount: fn(&Part) -> f64) -> f64 {
        match self.parts_of(stretch.road) {
            [] => sum_along(&[self.whole(stretch.road)], stretch, amount),
            parts => sum_along(parts, stretch, amount),
        }
    }

    /// As much of the end of a stretch as is open and costs at most `budget`, if any.
    pub fn affordable_end(&self, stretch: Stretch, mut budget: f64) -> Option<Stretch> {
        let (parts, mut from) = (self.parts_or_whole(stretch.road), stretch.to);
        let parts: Vec<_> =
            with_beginnings(&parts).filter(|&(start, _)| start < stretch.to).collect();
        for (start, part) in parts.into_iter().rev() {
            if budget < 0.0 || part.cost.is_infinite() {
                break;
            }
            let behind = Stretch::part(stretch.road, start.max(stretch.from), from);
            from = behind.from.max(from - (budget / part.cost) as f32);
            budget -= behind.share() * part.cost;
        }
        (from < stretch.to).then_some(Stretch { from, ..stretch })
    }

    /// As much of a stretch as is open and costs at most `budget`, if any.
    pub fn affordable(&self, stretch: Stretch, mut budget: f64) -> Option<Stretch> {
        let (whole, mut to) = ([self.whole(stretch.road)], stretch.from);
        let parts = Some(self.parts_of(stretch.road)).filter(|parts| !parts.is_empty());
        for part in parts.unwrap_or(&whole).iter().filter(|part| part.to > stretch.from) {
            if budget < 0.0 || part.cost.is_infinite() {
                break;
            }
            let ahead = Stretch::part(stretch.road, to, part.to.min(stretch.to));
            to = ahead.to.min(to + (budget / part.cost) as f32);
            budget -= ahead.share() * part.cost;
        }
        (to > stretch.from).then_some(Stretch { to, ..stretch })
    }
}
