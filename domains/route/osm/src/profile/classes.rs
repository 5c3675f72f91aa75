//! The values of `highway` and the keys of access, as OpenStreetMap's wiki lists them.

/// No access tag opens these: they are not built, are gone, or are no ways.
#[rustfmt::skip]
pub(super) const NO_WAYS: [&str; 13] = [
    "construction", "proposed", "planned", "abandoned", "disused", "razed", "dismantled", "demolished",
    "no", "via_ferrata", "ladder", "rest_area", "services",
];
/// Nor these to a motor vehicle.
pub(super) const NOT_FOR_MOTORS: [&str; 5] =
    ["steps", "escalator", "elevator", "corridor", "platform"];

#[rustfmt::skip]
pub(super) const WAYS: [&str; 28] = [
    "motorway", "motorway_link", "trunk", "trunk_link", "primary", "primary_link", "secondary",
    "secondary_link", "tertiary", "tertiary_link", "unclassified", "residential", "residential_link",
    "living_street", "service", "road", "track", "busway", "bus_guideway", "escape", "raceway",
    "emergency_bay", "pedestrian", "footway", "bridleway", "path", "cycleway", "ford",
];

#[rustfmt::skip]
pub(super) const MODES: [&str; 25] = [
    "access", "foot", "dog", "ski", "horse", "wheelchair", "vehicle", "bicycle", "electric_bicycle",
    "carriage", "motor_vehicle", "motorcycle", "moped", "mofa", "speed_pedelec", "motorcar", "motorhome",
    "coach", "goods", "hgv", "agricultural", "psv", "bus", "taxi", "emergency",
];
