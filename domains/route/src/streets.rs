//! What OpenStreetMap says of streets beyond their lines and costs, as plain data.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::geometry::Point;

/// Where a latitude and longitude lead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Snapping {
    #[default]
    Node,
    Road,
    /// The nearest road or, if no route leads from there, a connected one.
    ConnectedRoad,
}

/// How important a road is, the highest first. Without OpenStreetMap's tags each is a street.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "they are OpenStreetMap's words")]
pub enum RoadClass {
    Motorway,
    Trunk,
    Primary,
    Secondary,
    Tertiary,
    Street,
    Service,
    Path,
    Ferry,
}

/// A road's class, and whether it is a ramp or part of a roundabout. Indexes store these bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Kind(u8);

impl Kind {
    pub(crate) const STREET: Self = Self(0);
    pub(crate) const MOTORWAY: Self = Self(1);
    pub(crate) const TRUNK: Self = Self(2);
    pub(crate) const PRIMARY: Self = Self(3);
    pub(crate) const SECONDARY: Self = Self(4);
    pub(crate) const TERTIARY: Self = Self(5);
    pub(crate) const SERVICE: Self = Self(6);
    pub(crate) const PATH: Self = Self(7);
    pub(crate) const FERRY: Self = Self(8);
    const RAMP: u8 = 0x10;
    const ROUNDABOUT: u8 = 0x20;

    pub(crate) fn class(self) -> RoadClass {
        match Self(self.0 & !(Self::RAMP | Self::ROUNDABOUT)) {
            Self::MOTORWAY => RoadClass::Motorway,
            Self::TRUNK => RoadClass::Trunk,
            Self::PRIMARY => RoadClass::Primary,
            Self::SECONDARY => RoadClass::Secondary,
            Self::TERTIARY => RoadClass::Tertiary,
            Self::SERVICE => RoadClass::Service,
            Self::PATH => RoadClass::Path,
            Self::FERRY => RoadClass::Ferry,
            _ => RoadClass::Street,
        }
    }

    pub(crate) fn is_ramp(self) -> bool {
        self.0 & Self::RAMP != 0
    }

    pub(crate) fn is_roundabout(self) -> bool {
        self.0 & Self::ROUNDABOUT != 0
    }

    pub(crate) fn with(self, is_ramp: bool, is_roundabout: bool) -> Self {
        let flags = [(is_ramp, Self::RAMP), (is_roundabout, Self::ROUNDABOUT)];
        Self(
            flags
                .iter()
                .fold(self.0, |bits, &(is_set, bit)| if is_set { bits | bit } else { bits }),
        )
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct Way {
    pub(crate) id: i64,
    pub(crate) kind: Kind,
    /// Its `ref`, such as `A 13`.
    pub(crate) reference: Option<Arc<str>>,
}

/// Where a road came from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Origin {
    pub(crate) way: Arc<Way>,
    /// A number that no edit of the network changes. It is even along the way, and one more for the
    /// same piece against it.
    pub(crate) serial: u32,
    /// Whether the road serves only to reach a place on it or behind it.
    pub(crate) is_restricted: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    #[default]
    Open,
    /// Only for those who have business inside.
    Restricted,
    Closed,
}

/// What a barrier or a traffic light does to those who pass.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Control {
    pub(crate) access: Access,
    /// The delay in seconds, along the way and against it.
    pub(crate) seconds: [f32; 2],
}

/// What turning takes, in seconds. `profiles/car.toml` explains each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TurnCosts {
    pub(crate) right: f32,
    pub(crate) left: f32,
    pub(crate) u_turn: f32,
    pub(crate) u_turns_only_at_junctions: bool,
    pub(crate) traffic_light: f32,
    pub(crate) gate: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TurnRules {
    pub(crate) costs: TurnCosts,
    /// By the id of their node.
    pub(crate) controls: HashMap<i64, Control>,
    /// Runs of two roads or more that no route may hold, by their serial numbers.
    pub(crate) banned: Vec<Vec<u32>>,
}

/// A town, a street or an address.
#[derive(Clone, Debug)]
pub(crate) struct NamedPlace {
    pub(crate) name: Arc<str>,
    pub(crate) point: Point,
    pub(crate) prominence: Prominence,
}

/// Of places with one name, the most prominent is meant. Indexes store these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Prominence(u8);

impl Prominence {
    /// One way of a street, which is meant only if it is the nearest to a town that is named too.
    pub(crate) const PART: Self = Self(0);
    pub(crate) const ADDRESS: Self = Self(1);
    pub(crate) const LOCALITY: Self = Self(2);
    pub(crate) const STREET: Self = Self(3);
    pub(crate) const QUARTER: Self = Self(4);
    pub(crate) const VILLAGE: Self = Self(5);
    pub(crate) const TOWN: Self = Self(6);
    pub(crate) const CITY: Self = Self(7);

    /// How many metres from its middle a settlement's streets may lie; `None` for other places.
    pub(crate) fn reach(self) -> Option<f64> {
        match self {
            Self::CITY => Some(25_000.0),
            Self::TOWN => Some(7000.0),
            Self::VILLAGE | Self::QUARTER => Some(3000.0),
            _ => None,
        }
    }
}
