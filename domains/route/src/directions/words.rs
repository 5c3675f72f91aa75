//! A step as an instruction in English.

use std::fmt;

use oneloop_route_graph::streets::RoadClass;

use super::{Direction, Instruction, Maneuver};

const COMPASS: [&str; 8] =
    ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];

impl fmt::Display for Instruction<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let direction = self.direction.unwrap_or(Direction::Straight);
        let words = <&str>::from(direction);
        let side = words.rsplit(' ').next().unwrap_or(words);
        let turn = match direction {
            Direction::UTurn => "turn round".to_owned(),
            Direction::Straight => "go straight on".to_owned(),
            Direction::SlightLeft | Direction::SlightRight => format!("bear {side}"),
            _ => format!("turn {words}"),
        };
        let on_side = if direction == Direction::Straight {
            "ahead".to_owned()
        } else {
            format!("on the {side}")
        };
        let (action, preposition) = match (self.maneuver, self.exit) {
            (Maneuver::Depart, _) => {
                (format!("head {}", COMPASS[(usize::from(self.bearings[1]) + 22) / 45 % 8]), "on")
            }
            (Maneuver::Arrive, _) => return f.write_str("Arrive"),
            (Maneuver::Continue, _) => (turn, "to stay on"),
            (Maneuver::NewName, _) => ("continue".to_owned(), "onto"),
            (Maneuver::EndOfRoad, _) => (format!("at the end of the road, {turn}"), "onto"),
            (Maneuver::Fork, _) => (format!("keep {side} at the fork"), "onto"),
            (Maneuver::OnRamp, _) => (format!("take the ramp {on_side}"), "to"),
            (Maneuver::OffRamp, _) => (format!("take the exit {on_side}"), "to"),
            (Maneuver::Merge, _) => (format!("merge {side}"), "onto"),
            (Maneuver::Roundabout, Some(exit)) => {
                (format!("at the roundabout, take exit {exit}"), "onto")
            }
            (Maneuver::Roundabout, None) => ("enter the roundabout".to_owned(), "on"),
            (Maneuver::ExitRoundabout, _) => ("leave the roundabout".to_owned(), "onto"),
            (Maneuver::Ferry, _) if self.class == RoadClass::Ferry => {
                ("take the ferry".to_owned(), "called")
            }
            (Maneuver::Ferry, _) => ("leave the ferry".to_owned(), "onto"),
            (Maneuver::Turn, _) => (turn, "onto"),
        };
        write!(f, "{}{}", action[..1].to_uppercase(), &action[1..])?;
        match (self.name, self.reference) {
            ("", _) => Ok(()),
            (name, reference) if reference.is_empty() || reference == name => {
                write!(f, " {preposition} {name}")
            }
            (name, reference) => write!(f, " {preposition} {name} ({reference})"),
        }
    }
}
