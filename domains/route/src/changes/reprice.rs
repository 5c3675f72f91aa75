//! What a road costs once its parts have changed.

use itertools::Itertools;

use super::list::{Change, Edit};
use crate::topology::Stretch;
use crate::{Graph, MAX_COST};

impl Graph {
    /// How many seconds one unit of cost is, if the cost is a time.
    pub(super) fn seconds_a_unit(&self) -> Option<f64> {
        let (metric, weight) = (&self.metric, self.weight());
        // These names tell no unit, but the costs do if they are the roads' own seconds.
        let is_a_time =
            ["travel_time", "time"].iter().any(|name| name.eq_ignore_ascii_case(weight));
        let costs_its_seconds = |(road, seconds): (u32, &f64)| {
            !metric.is_open(road) || (metric.road_cost(road) - seconds).abs() <= 1e-9 * seconds
        };
        let is_in_seconds = self.about.is_by_travel_time()
            || is_a_time
                && !metric.durations.is_empty()
                && (0..).zip(metric.durations.iter()).all(costs_its_seconds);
        is_in_seconds.then_some(1.0).or(crate::read::seconds_in(weight))
    }

    /// A road's cost, and its seconds if it has any. A change to a part is spread over the whole.
    pub(super) fn after_edits(
        &self,
        road: u32,
        edits: &[Edit],
        seconds_a_unit: Option<f64>,
    ) -> (f64, Option<f64>) {
        let metric = &self.metric;
        let [metres, seconds] =
            [&metric.distances, &metric.durations].map(|all| all.get(road as usize).copied());
        // What a closed road cost is known again from what the cost measures.
        let by_length = metres.filter(|_| self.about.profile.is_some());
        let if_opened =
            seconds.zip(seconds_a_unit).map(|(seconds, unit)| seconds / unit).or(by_length);
        let usual = Some(metric.road_cost(road)).filter(|cost| cost.is_finite()).or(if_opened);

        let cuts = edits.iter().flat_map(|(part, _)| [part.from, part.to]).chain([0.0, 1.0]);
        let cuts = cuts.sorted_by(f32::total_cmp).dedup().collect_vec();
        let (mut cost, mut time) = (0.0, 0.0);
        for &[from, to] in cuts.array_windows() {
            let latest = edits.iter().rfind(|(part, _)| part.from <= from && to <= part.to);
            // Both as if the whole road were like this part.
            let (own_cost, own_time) = match latest.map(|&(part, change)| (part, change.normal())) {
                None => (Some(metric.road_cost(road)), seconds),
                Some((_, Change::Closed)) => (None, seconds),
                Some((_, Change::Speed(speed))) => {
                    let seconds = metres.map(|metres| metres / speed * 3.6);
                    (
                        seconds.zip(seconds_a_unit).map(|(seconds, unit)| seconds / unit).or(usual),
                        seconds,
                    )
                }
                Some((part, Change::Cost(cost))) => {
                    let cost = cost / part.share();
                    (Some(cost), seconds_a_unit.map(|unit| cost * unit).or(seconds))
                }
            };
            let share = Stretch::part(road, from, to).share();
            cost += own_cost.unwrap_or(f64::INFINITY) * share;
            time += own_time.unwrap_or(0.0) * share;
        }
        // A part with no length has no share, and can still be closed.
        let is_cut = |(part, _): &Edit| {
            let latest = edits.iter().rfind(|other| other.0 == *part);
            part.share() <= 0.0
                && latest.is_some_and(|(_, change)| change.normal() == Change::Closed)
        };
        let is_closed = cost.is_infinite() || edits.iter().any(is_cut);
        (if is_closed { f64::INFINITY } else { cost.min(MAX_COST) }, seconds.map(|_| time))
    }
}
