//! Finding landmarks, and the order in which a plan should reach them.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use oneloop::{Limit, Limits};

use super::labels::{self, Labels};
use crate::collections::{Lists, Tuple};
use crate::ground::{Ground, Literal, check};
use crate::search::heuristics::relaxed::{GOAL, NONE, Relaxed};
use crate::search::planner::Planner;

const MOST_ALTERNATIVES: usize = 4;
/// Orders are looked at in every state, so there are at most this many for each landmark.
const MOST_ORDERS: usize = 64;
/// Threats are looked for among this many rivals in all, or a long corridor would take its square.
const MOST_RIVALS: usize = 1_000_000;

/// Atoms of which one holds at some time in every plan.
#[derive(Default)]
pub(super) struct Landmark {
    pub(super) atoms: Tuple,
    pub(super) is_goal: bool,
    /// The landmarks that can first be reached only while this one holds.
    pub(super) needed_for: Vec<usize>,
    /// The landmarks whose achievement would undo this one.
    pub(super) undone_by: Vec<usize>,
}

pub(super) struct Graph {
    pub(super) landmarks: Vec<Landmark>,
    /// By atom; [`NONE`] if it is in no landmark.
    pub(super) landmark_of: Vec<u32>,
}

struct Finder<'a> {
    ground: &'a Ground,
    relaxed: &'a Relaxed,
    at_start: FixedBitSet,
    labels: Labels,
    graph: Graph,
}

impl Graph {
    pub(super) fn new(
        planner: &Planner,
        relaxed: &Relaxed,
        limits: &Limits,
    ) -> Result<Self, Limit> {
        let mut at_start = FixedBitSet::with_capacity(relaxed.atom_count());
        relaxed.each_atom(planner, &planner.space.start, |atom| at_start.insert(atom as usize));
        let labels = labels::find(relaxed, &at_start, limits)?;
        let graph = Self { landmarks: Vec::new(), landmark_of: vec![NONE; relaxed.atom_count()] };
        let mut finder = Finder { ground: &planner.ground, relaxed, at_start, labels, graph };
        for &atom in relaxed.goals() {
            if let Some(goal) = finder.add(&[atom]) {
                finder.graph.landmarks[goal].is_goal = true;
            }
        }
        for atom in finder.label(GOAL).to_vec() {
            finder.add(&[atom]);
        }
        let mut next = 0;
        while next < finder.graph.landmarks.len() {
            check(limits)?;
            finder.chain_back(next);
            next += 1;
        }
        finder.order_by_threats(limits)?;
        Ok(finder.graph)
    }
}

impl Finder<'_> {
    fn label(&self, atom: u32) -> &[u32] {
        self.labels[atom as usize].as_deref().unwrap_or_default()
    }

    /// The landmark of these atoms, unless one is made up or belongs to another.
    fn add(&mut self, atoms: &[u32]) -> Option<usize> {
        let Graph { landmarks, landmark_of } = &mut self.graph;
        let is_free = |&atom: &u32| {
            landmark_of[atom as usize] == NONE && self.relaxed.literals[atom as usize].is_some()
        };
        if atoms.iter().all(is_free) {
            for &atom in atoms {
                landmark_of[atom as usize] = landmarks.len() as u32;
            }
            landmarks.push(Landmark { atoms: atoms.into(), ..Landmark::default() });
        }
        let number = landmark_of[atoms[0] as usize] as usize;
        (landmarks.get(number)?.atoms[..] == *atoms).then_some(number)
    }

    /// The rules that may be the first to reach one of `atoms`.
    fn first_achievers(&self, atoms: &[u32]) -> Vec<u32> {
        let comes_before = |&needed: &u32| {
            let label = self.labels[needed as usize].as_ref();
            label.is_some_and(|label| !label.iter().any(|atom| atoms.contains(atom)))
        };
        let rules = atoms.iter().flat_map(|&atom| &self.relaxed.achieved_by[atom]).copied();
        rules.filter(|&rule| self.relaxed.conditions[rule].iter().all(comes_before)).collect()
    }

    /// What all first achievers need is a landmark, and so are a few alternatives of one predicate.
    fn chain_back(&mut self, landmark: usize) {
        let (relaxed, atoms) = (self.relaxed, &self.graph.landmarks[landmark].atoms);
        if atoms.iter().any(|&atom| self.at_start.contains(atom as usize)) {
            return;
        }
        let rules = self.first_achievers(atoms);
        let Some(&first) = rules.first() else { return };
        let is_shared =
            |atom: &&u32| rules.iter().all(|&rule| relaxed.conditions[rule].contains(atom));
        let shared = relaxed.conditions[first].iter().filter(is_shared).copied().collect_vec();
        let mut by_predicate = BTreeMap::<_, (Vec<u32>, Vec<u32>)>::new();
        for &rule in &rules {
            for &atom in relaxed.conditions[rule].iter().filter(|atom| !shared.contains(atom)) {
                let Some(literal) = relaxed.literals[atom as usize] else { continue };
                let key = (self.ground.facts[literal.fact()].predicate, literal.holds());
                let (atoms, users) = by_predicate.entry(key).or_default();
                atoms.push(atom);
                users.extend((users.last() != Some(&rule)).then_some(rule));
            }
        }
        let mut needed = shared.iter().map(|&atom| vec![atom]).collect_vec();
        for (atoms, users) in by_predicate.into_values() {
            let atoms = atoms.into_iter().sorted_unstable().dedup().collect_vec();
            let is_open = atoms.iter().all(|&atom| !self.at_start.contains(atom as usize));
            if is_open && users.len() == rules.len() && atoms.len() <= MOST_ALTERNATIVES {
                needed.push(atoms);
            }
        }
        for atoms in needed {
            if let Some(before) = self.add(&atoms) {
                self.graph.landmarks[before].needed_for.push(landmark);
            }
        }
    }

    /// The changes that come with every way of reaching `atom`.
    fn side_effects(&self, atom: u32) -> Vec<Literal> {
        let changes = |&rule: &u32| {
            let operator =
                self.ground.operators.get(self.relaxed.operators[rule as usize] as usize);
            operator.map_or(&[][..], |operator| &operator.always.changes)
        };
        let mut ways = self.relaxed.achieved_by[atom].iter().map(changes);
        let mut shared = ways.next().unwrap_or_default().to_vec();
        ways.for_each(|changes| shared.retain(|change| changes.contains(change)));
        shared.extend(self.relaxed.literals[atom as usize]);
        shared
    }

    /// If reaching one landmark undoes another that is needed later, it should come first.
    fn order_by_threats(&mut self, limits: &Limits) -> Result<(), Limit> {
        let members = |group: &Vec<usize>| group.iter().map(|&fact| fact as u32).collect_vec();
        let groups: Lists = self.ground.groups.iter().map(members).collect();
        let groups_of = groups.inverted(self.ground.facts.len());
        let mut rivals_left = MOST_RIVALS;
        for threat in 0..self.graph.landmarks.len() {
            check(limits)?;
            let [atom] = self.graph.landmarks[threat].atoms[..] else { continue };
            let mut undone = Vec::new();
            for change in self.side_effects(atom) {
                let groups_of = groups_of[change.fact() as u32].iter().filter(|_| change.holds());
                let rivals = groups_of.flat_map(|&group| &groups[group]).take(rivals_left);
                rivals_left -= rivals.clone().count();
                let rivals = rivals.map(|&fact| Literal::new(fact as usize, true));
                let lost = rivals.filter(|&rival| rival != change).chain([change.opposite()]);
                let lost = lost.filter_map(|literal| self.relaxed.atom(literal));
                undone.extend(
                    lost.map(|atom| self.graph.landmark_of[atom as usize]).filter(|&l| l != NONE),
                );
            }
            for victim in undone.into_iter().sorted_unstable().dedup().map(|victim| victim as usize)
            {
                let Landmark { atoms, is_goal, needed_for, undone_by } =
                    &self.graph.landmarks[victim];
                let follows_threat = |&later: &usize| {
                    let later_atoms = &self.graph.landmarks[later].atoms;
                    later != threat && later_atoms.iter().all(|&a| self.label(a).contains(&atom))
                };
                if atoms.len() == 1
                    && victim != threat
                    && undone_by.len() < MOST_ORDERS
                    && (*is_goal || needed_for.iter().any(follows_threat))
                {
                    self.graph.landmarks[victim].undone_by.push(threat);
                }
            }
        }
        Ok(())
    }
}
