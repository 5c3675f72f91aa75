//! The two counters of Lipovetzky and Geffner's width search: the goals that are open, and the
//! facts of a relaxed plan that have held since the last goal was reached.

use fixedbitset::FixedBitSet;
use oneloop::{Heuristic, Node};

use super::Exploration;
use crate::search::planner::Planner;

/// A state keeps this many bits, so facts of a longer plan share them.
type Waypoints = u128;

pub(super) struct Progress {
    ff: Exploration,
    /// The facts that the goal wants to hold, and not to hold.
    goals: [FixedBitSet; 2],
    /// By fact: its bit in each relaxed plan that was made, if it is in it.
    plans: Vec<Vec<u8>>,
    /// By state.
    standings: Vec<Standing>,
    last: u32,
}

#[derive(Clone, Copy, Default)]
struct Standing {
    open_goals: u32,
    /// `None` for a state that has reached a goal, until it is expanded.
    plan: Option<u32>,
    passed: Waypoints,
}

const NOT_IN_THE_PLAN: u8 = u8::MAX;

impl Progress {
    pub(super) fn new(planner: &Planner, ff: Exploration) -> Self {
        let (facts, goal) = (&planner.ground.facts, &planner.ground.goal);
        let goals = [true, false].map(|holds| {
            let mut wanted = FixedBitSet::with_capacity(facts.len());
            wanted.extend(goal.iter().filter(|goal| goal.holds() == holds).map(|goal| goal.fact()));
            wanted
        });
        Self { ff, goals, plans: Vec::new(), standings: Vec::new(), last: 0 }
    }
}

impl Heuristic<Planner> for Progress {
    fn estimate(&mut self, planner: &Planner, node: &Node<'_, Planner>) -> Option<u64> {
        let before = node
            .parent
            .and_then(|parent| self.standings.get(parent.id.index()))
            .copied()
            .unwrap_or_default();
        let plan = before.plan.map(|plan| &self.plans[plan as usize]);
        let (mut now, mut looks) =
            (Standing { open_goals: self.goals[0].count_ones(..) as u32, ..before }, 0);
        planner.space.each_fact(node.state, |fact| {
            looks += 3;
            now.open_goals = now.open_goals + u32::from(self.goals[1].contains(fact))
                - u32::from(self.goals[0].contains(fact));
            if let Some(bit) = plan.map(|plan| plan[fact]).filter(|&bit| bit != NOT_IN_THE_PLAN) {
                now.passed |= 1 << bit;
            }
        });
        self.ff.meter().spend(looks);
        if now.open_goals < before.open_goals {
            (now.plan, now.passed) = (None, 0);
        }
        self.standings.resize(self.standings.len().max(node.id.index() + 1), Standing::default());
        (self.standings[node.id.index()], self.last) = (now, now.passed.count_ones());
        Some(now.open_goals.into())
    }

    fn is_admissible(&self, _: &Planner) -> bool {
        false
    }

    fn enter(&mut self, planner: &Planner, node: &Node<'_, Planner>) -> bool {
        let Some(standing) =
            self.standings.get_mut(node.id.index()).filter(|standing| standing.plan.is_none())
        else {
            return true;
        };
        if self.ff.plan_from(planner, node.state).is_none() {
            return false;
        }
        standing.plan = Some(self.plans.len() as u32);
        let bits = self.plans.push_mut(vec![NOT_IN_THE_PLAN; planner.ground.facts.len()]);
        for (fact, bit) in self.ff.waypoints().zip((0..Waypoints::BITS as u8).cycle()) {
            bits[fact] = bit;
        }
        true
    }

    fn second_estimate(&self) -> Option<u64> {
        Some(self.last.into())
    }

    fn reset(&mut self) {
        (self.plans, self.standings) = (Vec::new(), Vec::new());
    }

    fn memory(&self) -> usize {
        self.plans.len() * self.goals[0].len() + size_of_val(&self.standings[..])
    }
}
