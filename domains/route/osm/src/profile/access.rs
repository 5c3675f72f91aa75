//! Who may pass a way or a node, and which turn restrictions hold.

use oneloop_route_graph::streets::{Access, Control};
use oneloop_route_graph::vehicle::measure;

use super::rules::{Rules, lists};
use crate::element::Tags;

/// `maxheight=below_default` gives no figure. It is taken to let a van through, but no lorry.
const BELOW_DEFAULT_METRES: f64 = 3.0;

impl Rules {
    /// The value of the most specific of these access tags, for one direction or for both.
    pub(super) fn access_value<'t>(
        tags: Tags<'t>,
        keys: &[impl AsRef<str>],
        direction: &str,
    ) -> Option<&'t str> {
        keys.iter()
            .map(AsRef::as_ref)
            .find_map(|key| tags.get_for(key, direction).or_else(|| tags.get(key)))
    }

    /// What a value allows. One that the profile does not know is no "yes".
    pub(super) fn access_by(&self, value: &str) -> Access {
        let of_part = |part: &str| match part.trim() {
            part if lists(&self.allowed, part) => Access::Open,
            part if lists(&self.forbidden, part) => Access::Closed,
            _ => Access::Restricted,
        };
        value.split(';').map(of_part).min().unwrap_or_default()
    }

    /// Whether a tag of one of the traveller's own modes lets it in by name.
    pub(super) fn is_invited(&self, tags: Tags<'_>, direction: &str) -> bool {
        let is_known =
            |part: &str| lists(&self.allowed, part.trim()) || lists(&self.restricted, part.trim());
        Self::access_value(tags, self.own_modes(), direction)
            .is_some_and(|value| value.split(';').any(is_known))
    }

    /// What the limits on height, width, length and weight allow the vehicle.
    pub(super) fn access_by_size(&self, tags: Tags<'_>, direction: &str) -> Access {
        let mut access = Access::Open;
        for &(key, value) in tags.0 {
            let Some(key) = key.strip_prefix("max") else { continue };
            let (limited, detail) = key.split_once(':').unwrap_or((key, ""));
            let name = limited.trim_end_matches("rating");
            let own = self.vehicle.unwrap_or_default().measures().find(|&(own, _)| own == name);
            let applies = detail.split(':').all(|part| {
                ["", "physical", direction].contains(&part) || lists(self.own_modes(), part)
            });
            let Some((_, size)) = own.filter(|_| applies) else { continue };
            let limit = match value {
                "below_default" if name == "height" => Some(BELOW_DEFAULT_METRES),
                _ => value.split(';').filter_map(|part| measure(name, part)).reduce(f64::min),
            };
            if limit.is_some_and(|limit| size > limit + 1e-6) {
                let exception = tags
                    .get_for(&format!("max{key}"), "conditional")
                    .or(tags.get_for(&format!("max{limited}"), "conditional"))
                    .unwrap_or_default();
                let spares_visitors = detail != "physical"
                    && exception.starts_with("none")
                    && (exception.contains("destination") || exception.contains("delivery"));
                access =
                    access.max(if spares_visitors { Access::Restricted } else { Access::Closed });
            }
        }
        access
    }

    /// Whether the way or the gate itself is narrower than the vehicle.
    pub(super) fn is_too_narrow(&self, tags: Tags<'_>) -> bool {
        let width = tags.get("width").and_then(|width| measure("width", width));
        width
            .zip(self.vehicle.and_then(|vehicle| vehicle.width))
            .is_some_and(|(room, own)| own > room + 1e-6)
    }

    /// What a node does to the traveller.
    pub(super) fn control(&self, tags: Tags<'_>) -> Control {
        let costs = self.turns.unwrap_or_default();
        let is_gate = tags.get("barrier").is_some_and(|kind| lists(&self.gates, kind));
        let facing = tags.get("traffic_signals:direction").or(tags.get("direction"));
        let seconds = ["backward", "forward"].map(|other_way| {
            let has_light =
                tags.get("highway") == Some("traffic_signals") && facing != Some(other_way);
            f32::from(has_light) * costs.traffic_light + f32::from(is_gate) * costs.gate
        });
        Control { access: self.access_at(tags).max(self.access_by_size(tags, "")), seconds }
    }

    fn access_at(&self, tags: Tags<'_>) -> Access {
        let signed = Self::access_value(tags, &self.modes, "").map(|value| self.access_by(value));
        // The tags of a crossing speak of those who cross the road, not of those who follow it.
        let is_crossing =
            tags.0.iter().any(|(key, value)| *key == "crossing" || value.ends_with("crossing"));
        let Some(kind) = tags.get("barrier") else {
            return signed.filter(|_| !is_crossing).unwrap_or_default();
        };
        if (lists(&self.gates, kind) || kind == "entrance") && self.is_too_narrow(tags) {
            return Access::Closed;
        }
        let is_raised =
            kind == "kerb" && matches!(tags.get("kerb"), Some("raised" | "regular" | "normal"));
        let is_unknown =
            self.passable_barriers.as_ref().is_some_and(|passable| !lists(passable, kind));
        let blocks = (is_unknown
            || lists(&self.blocking_barriers, kind)
            || is_raised && !is_crossing && self.has_a_motor())
            && tags.get("bollard") != Some("rising");
        match signed {
            Some(access) if self.is_invited(tags, "") => access,
            _ if tags.get("locked") == Some("yes") => Access::Closed,
            Some(Access::Open) => Access::Open,
            _ if blocks => Access::Closed,
            _ => signed.unwrap_or_default(),
        }
    }

    /// What a relation restricts for this traveller, such as `no_left_turn`.
    pub(super) fn restriction<'t>(&self, tags: Tags<'t>) -> Option<&'t str> {
        let is_own = |mode: &str| lists(self.own_modes(), mode.trim());
        let kind = tags.get("type")?.strip_prefix("restriction")?;
        let is_for_others = kind.strip_prefix(':').is_some_and(|mode| !is_own(mode));
        let is_excepted = tags.get("except").is_some_and(|modes| modes.split(';').any(is_own));
        let own = self.own_modes().iter().find_map(|mode| tags.get_for("restriction", mode));
        let applies = self.obeys_turn_restrictions && !is_for_others && !is_excepted;
        // One that holds only on red is for the driver to see.
        own.or(tags.get("restriction")).filter(|kind| applies && !kind.ends_with("_on_red"))
    }
}
