//! Disjoint sets. A graph library's would more than double the crates that a game compiles.

/// Union by rank, so a look-up takes logarithmic time and needs no `&mut`.
#[derive(Clone, Debug, Default)]
pub(crate) struct UnionFind {
    parents: Vec<u32>,
    ranks: Vec<u8>,
}

impl UnionFind {
    pub(crate) fn new(sets: u32) -> Self {
        Self { parents: (0..sets).collect(), ranks: vec![0; sets as usize] }
    }

    pub(crate) fn len(&self) -> usize {
        self.parents.len()
    }

    pub(crate) fn new_set(&mut self) -> u32 {
        let set = self.len() as u32;
        self.parents.push(set);
        self.ranks.push(0);
        set
    }

    pub(crate) fn find(&self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            member = self.parents[member as usize];
        }
        member
    }

    /// Joins two members' sets, and says whether they were apart.
    pub(crate) fn union(&mut self, a: u32, b: u32) -> bool {
        let mut roots = [a, b].map(|member| self.find(member) as usize);
        roots.sort_by_key(|&root| self.ranks[root]);
        let [lower, higher] = roots;
        if lower != higher {
            self.parents[lower] = higher as u32;
            self.ranks[higher] += u8::from(self.ranks[lower] == self.ranks[higher]);
        }
        lower != higher
    }
}
