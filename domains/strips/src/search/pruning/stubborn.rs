//! Strong stubborn sets, atom by atom (Röger, Helmert, Seipp and Sievers, 2020).
//!
//! Where actions do not interfere, one order of them is as good as any other. A stubborn set holds
//! the first action of some cheapest plan, so a search may leave out every action outside it.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

use crate::collections::Lists;
use crate::search::space::{Assignment, State, Variables};

pub(crate) struct StubbornSets {
    variables: Rc<Variables>,
    /// By atom: the operators that give it, and those that need it.
    users: [Lists; 2],
    /// The atoms whose users of each kind are in the set.
    is_covered: [FixedBitSet; 2],
    members: FixedBitSet,
    pending: Vec<u32>,
    values: Vec<u32>,
}

const PRODUCERS: usize = 0;
const CONSUMERS: usize = 1;

impl StubbornSets {
    /// `None` where derived facts or conditional effects could make actions interfere unseen.
    pub(crate) fn new(variables: Rc<Variables>) -> Option<Self> {
        let atoms = variables.atom_count();
        let users = [&variables.effects, &variables.preconditions].map(|lists| {
            let numbered: Lists =
                lists.iter().map(|all| all.iter().map(|&own| variables.atom(own) as u32)).collect();
            numbered.inverted(atoms)
        });
        let (is_covered, members) = (
            FixedBitSet::with_capacity(atoms),
            FixedBitSet::with_capacity(variables.effects.len() as usize),
        );
        let is_covered = [is_covered.clone(), is_covered];
        variables.is_whole.then(|| Self {
            variables,
            users,
            is_covered,
            members,
            pending: Vec::new(),
            values: Vec::new(),
        })
    }

    /// The stubborn set of `state`, as operators; `None` at a goal.
    pub(crate) fn of(&mut self, state: &State) -> Option<&FixedBitSet> {
        let variables = Rc::clone(&self.variables);
        self.values.clear();
        self.values.extend(variables.values(state));
        self.members.clear();
        self.is_covered.iter_mut().for_each(FixedBitSet::clear);
        self.cover(PRODUCERS, self.unmet(&variables.goal)?);
        while let Some(operator) = self.pending.pop() {
            let (needs, gives) = (&variables.preconditions[operator], &variables.effects[operator]);
            if let Some(atom) = self.unmet(needs) {
                self.cover(PRODUCERS, atom);
                continue;
            }
            // Those that would disable it or overwrite its effects, and those that it disables.
            for (kind, assignments) in [(PRODUCERS, needs), (PRODUCERS, gives), (CONSUMERS, gives)]
            {
                for &assignment in assignments {
                    let siblings = variables
                        .atoms_of(assignment.0)
                        .filter(|&atom| atom != variables.atom(assignment));
                    siblings.for_each(|atom| self.cover(kind, atom));
                }
            }
        }
        Some(&self.members)
    }

    /// An atom among these that does not hold: if possible, one whose producers are in the set already.
    fn unmet(&self, assignments: &[Assignment]) -> Option<usize> {
        let unmet = assignments
            .iter()
            .filter(|&&(variable, value)| self.values[variable as usize] != value);
        let mut atoms = unmet.map(|&assignment| self.variables.atom(assignment));
        atoms
            .clone()
            .find(|&atom| self.is_covered[PRODUCERS].contains(atom))
            .or_else(|| atoms.next())
    }

    fn cover(&mut self, kind: usize, atom: usize) {
        if !self.is_covered[kind].put(atom) {
            let new = self.users[kind][atom as u32]
                .iter()
                .filter(|&&operator| !self.members.put(operator as usize));
            self.pending.extend(new);
        }
    }
}
