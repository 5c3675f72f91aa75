//! The profile in a request's path.

use crate::refusal::Refusal;

/// Each built-in profile, and then what other routers call it. `driving` is not here: clients send it by habit,
/// so it stands for whichever is served.
const KNOWN: [&[&str]; 4] = [
    &["car", "auto", "motorcar", "driving-car", "driving-traffic"],
    &["truck", "hgv", "lorry", "driving-hgv"],
    &["bike", "bicycle", "cycle", "cycling", "biking", "cycling-regular"],
    &["foot", "walk", "walking", "pedestrian", "hike", "hiking", "foot-walking", "foot-hiking"],
];

/// The built-in profile that goes by this name.
pub(crate) fn built_in(name: &str) -> Option<&'static str> {
    let is_called = |names: &&[&str]| names.iter().any(|own| own.eq_ignore_ascii_case(name));
    KNOWN.into_iter().find(is_called).map(|names| names[0])
}

/// Refuses a known profile other than the one that is served. A graph that has none may be for anyone.
pub(crate) fn check(asked: &str, served: Option<&str>) -> Result<(), Refusal> {
    match (built_in(asked), served) {
        (Some(known), Some(served)) if built_in(served) != Some(known) => Err(Refusal::new(
            "InvalidValue",
            format!(
                "the profile `{asked}` is not served here, only `{served}`; start a service with --profile {known}"
            ),
        )),
        _ => Ok(()),
    }
}
