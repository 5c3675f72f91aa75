//! What a driver has to be told at a junction, if anything.

use oneloop_route_graph::streets::RoadClass;
use oneloop_route_graph::topology::Topology;

use super::arms::{Arm, Crossing};

/// Up to so many degrees a road goes straight on, and up to so many it bears to one side.
const STRAIGHT: i32 = 20;
const SLIGHT: i32 = 45;
/// From so many degrees a turn is sharp.
const SHARP: i32 = 135;

/// What a [`Instruction`](crate::Instruction) begins with. Serde writes OSRM's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Maneuver {
    /// The start.
    Depart,
    /// A turn onto another road.
    Turn,
    /// A turn that stays on a road of the same name.
    Continue,
    /// No choice to make, but the name changes.
    #[serde(rename = "new name")]
    NewName,
    /// A turn where the road ends in a T.
    #[serde(rename = "end of road")]
    EndOfRoad,
    /// One of two roads that both lead on.
    Fork,
    /// A ramp to a motorway or a trunk road.
    #[serde(rename = "on ramp")]
    OnRamp,
    /// A ramp from one.
    #[serde(rename = "off ramp")]
    OffRamp,
    /// The end of a ramp on one.
    Merge,
    /// Onto a roundabout, and off it again.
    Roundabout,
    /// Off the roundabout on which the route began.
    #[serde(rename = "exit roundabout")]
    ExitRoundabout,
    /// Onto a ferry, or off it.
    #[serde(rename = "notification")]
    Ferry,
    /// The end.
    Arrive,
}

/// Which way a [`Maneuver`] goes. Serde writes OSRM's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(into = "&str")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    UTurn,
    SharpLeft,
    Left,
    SlightLeft,
    Straight,
    SlightRight,
    Right,
    SharpRight,
}

impl From<Direction> for &str {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::UTurn => "uturn",
            Direction::SharpLeft => "sharp left",
            Direction::Left => "left",
            Direction::SlightLeft => "slight left",
            Direction::Straight => "straight",
            Direction::SlightRight => "slight right",
            Direction::Right => "right",
            Direction::SharpRight => "sharp right",
        }
    }
}

impl Direction {
    fn of(angle: i32) -> Self {
        let [left, right] = match angle.abs() {
            size if size <= STRAIGHT => [Self::Straight; 2],
            size if size <= SLIGHT => [Self::SlightLeft, Self::SlightRight],
            size if size < SHARP => [Self::Left, Self::Right],
            ..180 => [Self::SharpLeft, Self::SharpRight],
            _ => [Self::UTurn; 2],
        };
        if angle < 0 { left } else { right }
    }

    fn bearing_left(is_left: bool) -> Self {
        if is_left { Self::SlightLeft } else { Self::SlightRight }
    }
}

fn is_fast(class: RoadClass) -> bool {
    matches!(class, RoadClass::Motorway | RoadClass::Trunk)
}

pub(super) fn at(topology: &Topology, crossing: &Crossing) -> Option<(Maneuver, Direction)> {
    let [from, onto] = [crossing.from, crossing.onto].map(|arm| topology.kind(arm.road));
    let direction = Direction::of(crossing.angle(crossing.onto));
    let maneuver = match (from.is_roundabout(), onto.is_roundabout()) {
        (true, true) => return None,
        (false, true) => Maneuver::Roundabout,
        (true, false) => Maneuver::ExitRoundabout,
        _ if (from.class() == RoadClass::Ferry) != (onto.class() == RoadClass::Ferry) => {
            Maneuver::Ferry
        }
        _ if direction == Direction::UTurn => Maneuver::Continue,
        _ => return at_ramp(topology, crossing).or_else(|| at_streets(topology, crossing)),
    };
    Some((maneuver, direction))
}

/// The other exit that goes most nearly straight on, unless it is a mere driveway or path beside a road.
fn rival(topology: &Topology, crossing: &Crossing) -> Option<Arm> {
    let is_minor = |arm: &Arm| topology.kind(arm.road).class() >= RoadClass::Service;
    let rivals = crossing.other_exits().filter(|arm| !is_minor(arm) || is_minor(&crossing.onto));
    rivals.min_by_key(|&arm| crossing.angle(arm).abs())
}

fn at_ramp(topology: &Topology, crossing: &Crossing) -> Option<(Maneuver, Direction)> {
    let [from, onto] = [crossing.from, crossing.onto].map(|arm| topology.kind(arm.road));
    let angle = crossing.angle(crossing.onto);
    if from.is_ramp() && !onto.is_ramp() && is_fast(onto.class()) && angle.abs() <= SLIGHT {
        let main_road =
            crossing.others.iter().copied().max_by_key(|&arm| crossing.angle(arm).abs())?;
        return Some((Maneuver::Merge, Direction::bearing_left(crossing.angle(main_road) < 0)));
    }
    if from.is_ramp() || !onto.is_ramp() || !(is_fast(from.class()) || is_fast(onto.class())) {
        return None;
    }
    let maneuver = if is_fast(from.class()) { Maneuver::OffRamp } else { Maneuver::OnRamp };
    let side = rival(topology, crossing).filter(|_| angle.abs() <= SLIGHT);
    Some((
        maneuver,
        side.map_or(Direction::of(angle), |rival| {
            Direction::bearing_left(angle < crossing.angle(rival))
        }),
    ))
}

fn at_streets(topology: &Topology, crossing: &Crossing) -> Option<(Maneuver, Direction)> {
    let (angle, name) = (crossing.angle(crossing.onto), topology.street(crossing.onto.road));
    let keeps_name = name == topology.street(crossing.from.road);
    let rival = rival(topology, crossing);
    let is_straightest = rival.is_none_or(|rival| angle.abs() < crossing.angle(rival).abs());
    if let Some(rival) =
        rival.filter(|&rival| angle.abs().max(crossing.angle(rival).abs()) <= SLIGHT)
    {
        let [own, other] = [crossing.onto, rival].map(|arm| topology.kind(arm.road));
        let is_own_street = is_straightest && keeps_name && name != topology.street(rival.road);
        let is_main = (own.is_ramp(), own.class()) < (other.is_ramp(), other.class())
            && (keeps_name || is_straightest);
        if !is_main && (own.is_ramp() || is_fast(own.class()) || !is_own_street) {
            return Some((Maneuver::Fork, Direction::bearing_left(angle < crossing.angle(rival))));
        }
    }
    let bends = keeps_name && !name.is_empty() && rival.is_none();
    let is_across = |other: Arm| {
        crossing.angle(other).abs() > SLIGHT && (crossing.angle(other) < 0) != (angle < 0)
    };
    let maneuver = match crossing.others[..] {
        _ if !crossing.is_junction()
            || bends
            || (angle.abs() <= SLIGHT && (is_straightest || keeps_name)) =>
        {
            (!keeps_name && !name.is_empty()).then_some(Maneuver::NewName)?
        }
        _ if keeps_name && !name.is_empty() => Maneuver::Continue,
        [other] if angle.abs() > SLIGHT && is_across(other) => Maneuver::EndOfRoad,
        _ => Maneuver::Turn,
    };
    Some((maneuver, Direction::of(angle)))
}
