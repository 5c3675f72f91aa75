//! Edit distance is a cheapest path through a table whose every step leads down or to the right.

use oneloop::{ByRank, Error, Problem, Ranked, search};

struct Edits<'a> {
    from: &'a [u8],
    to: &'a [u8],
}

#[derive(Clone, Copy, Debug)]
enum Edit {
    Keep,
    Replace,
    Delete,
    Insert,
}

impl Problem for Edits<'_> {
    /// How much of each word is dealt with.
    type State = (usize, usize);
    type Action = Edit;
    type Cost = u32;

    fn is_goal(&self, &done: &Self::State) -> bool {
        done == (self.from.len(), self.to.len())
    }

    fn next_actions(&self, &(i, j): &Self::State) -> impl Iterator<Item = Edit> {
        let (old, new) = (self.from.get(i), self.to.get(j));
        let both =
            old.zip(new).map(|(old, new)| if old == new { Edit::Keep } else { Edit::Replace });
        [both, old.map(|_| Edit::Delete), new.map(|_| Edit::Insert)].into_iter().flatten()
    }

    fn apply_action(&self, &(i, j): &Self::State, edit: &Edit) -> Self::State {
        match edit {
            Edit::Keep | Edit::Replace => (i + 1, j + 1),
            Edit::Delete => (i + 1, j),
            Edit::Insert => (i, j + 1),
        }
    }

    fn step_cost(&self, _: &Self::State, edit: &Edit) -> u32 {
        u32::from(!matches!(edit, Edit::Keep))
    }
}

impl Ranked for Edits<'_> {
    fn rank(&self, &(i, j): &Self::State) -> u64 {
        (i + j) as u64
    }
}

fn main() -> Result<(), Error> {
    let outcome = search(&Edits { from: b"kitten", to: b"sitting" }, (0, 0), ByRank)?;
    if let Some(path) = outcome.solution() {
        println!("kitten to sitting in {} edits: {:?}", path.cost, path.actions);
    }
    Ok(())
}

#[test]
fn it_matches_the_textbook_table() {
    let words: [&[u8]; 7] = [b"", b"a", b"kitten", b"sitting", b"intention", b"execution", b"abab"];
    for (from, to) in words.iter().flat_map(|from| words.map(|to| (*from, to))) {
        let mut row: Vec<u32> = (0..=to.len() as u32).collect();
        for old in from {
            let above = row.clone();
            row[0] += 1;
            for (j, new) in to.iter().enumerate() {
                row[j + 1] =
                    (above[j] + u32::from(old != new)).min(above[j + 1] + 1).min(row[j] + 1);
            }
        }
        assert_eq!(search(&Edits { from, to }, (0, 0), ByRank).unwrap().cost(), row.pop());
    }
}
