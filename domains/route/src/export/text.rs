//! A route in words.

use itertools::Itertools;
use oneloop_files::escape::terminal;
use oneloop_solve::words;

use crate::Route;

/// A longer list of nodes is shown by its two ends.
const MOST_NODES: usize = 24;
const FAR_METRES: f64 = 500.0;

fn distance(metres: f64) -> String {
    if metres < 999.5 { format!("{metres:.0} m") } else { format!("{:.1} km", metres / 1e3) }
}

fn duration(seconds: f64) -> String {
    match (seconds / 60.0).round() as u64 {
        _ if seconds < 59.5 => format!("{seconds:.0} s"),
        minutes @ ..60 => format!("{minutes} min"),
        minutes => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}

/// `12.3 km, 14 min`, as far as the graph knows them.
pub(super) fn measures(route: &Route<'_>) -> String {
    route.distance_m().map(distance).into_iter().chain(route.duration_s().map(duration)).join(", ")
}

fn nodes(route: &Route<'_>) -> String {
    let labels =
        route.nodes().into_iter().map(|node| terminal(route.graph.topology.label(node as u32)));
    let mut labels = labels.collect_vec();
    if labels.len() > MOST_NODES {
        let hidden = MOST_NODES / 2..labels.len() - MOST_NODES / 2;
        labels.splice(hidden.clone(), [format!("({} more)", hidden.len()).into()]);
    }
    labels.join(" → ")
}

/// A warning about the places that were moved more than 500 m to reach a road, if any were. Each
/// comes with its [`snapped_m`](crate::Stop::snapped_m).
pub fn far_from_roads<'a>(places: impl IntoIterator<Item = (&'a str, f64)>) -> Option<String> {
    let far = places
        .into_iter()
        .filter(|&(_, metres)| metres > FAR_METRES)
        .unique_by(|place| place.0)
        .collect_vec();
    let &(place, metres) = far.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let farthest = format!("`{place}` was moved {} to reach a road", distance(metres));
    Some(match far.len() - 1 {
        0 => farthest,
        others => format!(
            "{farthest}, and {} more than {FAR_METRES} m",
            words::counted(others, "other place")
        ),
    })
}

impl Route<'_> {
    /// Its places, streets and totals, in lines for a person to read.
    pub fn describe(&self) -> String {
        describe(self)
    }
}

fn describe(route: &Route<'_>) -> String {
    // Junctions on OpenStreetMap have numbers that mean nothing to a reader.
    let has_places = route.graph.topology.snapping == crate::streets::Snapping::Node;
    let streets = route.streets();
    let lines = streets.iter().map(|street| {
        let amount = street.distance_m.map_or_else(|| words::decimal(street.cost), distance);
        let time = street.duration_s.map(|seconds| format!("{:>12}", duration(seconds)));
        let name = if street.name.is_empty() { "(no name)" } else { street.name };
        format!("{amount:>10}{}  {}", time.unwrap_or_default(), terminal(name))
    });
    let nodes = (has_places || streets.is_empty()).then(|| nodes(route));
    let total = Some(measures(route)).filter(|total| !total.is_empty());
    nodes.into_iter().chain(lines).chain(total.map(|total| format!("In all {total}."))).join("\n")
}
