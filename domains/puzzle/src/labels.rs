//! Tiles that are alike, and goals that leave cells open.

use itertools::Itertools;

use crate::board::Board;
use crate::error::Error;
use crate::size::Size;

/// The name of the blank, and of a goal's cell on which anything may stand.
pub(crate) const BLANK: &str = "0";
pub(crate) const ANY: &str = "*";

/// What is written on the tiles of a numbered board, and what the goal asks of each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Labels {
    pub(crate) names: Vec<String>,
    /// By tile. Those that the goal does not tell apart are of one kind, and the blank's is 0.
    pub(crate) kinds: Vec<u16>,
    /// By cell, the kind that must stand there, and its name.
    pub(crate) wanted: Vec<Option<u16>>,
    pub(crate) goal: Vec<String>,
}

/// The tiles in order, with the blank on this cell.
fn ordered(size: Size, blank: usize) -> Board {
    let mut tiles = (1..size.cells() as u16).collect_vec();
    tiles.insert(blank, 0);
    Board::of_permutation(size, tiles)
}

impl Labels {
    /// Numbers the tiles, and gives the board with one numbered goal that meets the named one. If
    /// the board can reach any such goal, it can reach that one.
    pub(crate) fn number(
        size: Size,
        names: &[String],
        goal: &[String],
    ) -> Result<(Board, Board, Self), Error> {
        let counts = names.iter().counts();
        match counts.get(&BLANK.to_owned()) {
            Some(1) if !counts.contains_key(&ANY.to_owned()) => {}
            _ => return Err(Error::OneBlank),
        }
        let asked = goal.iter().filter(|name| *name != ANY).counts();
        let distinct = goal.iter().filter(|name| *name != ANY).unique();
        let has = |name: &String| counts.get(name).copied().unwrap_or(0);
        if let Some(name) = distinct.clone().find(|name| asked[name] > has(name)) {
            return Err(Error::TooFew(name.chars().take(40).collect(), asked[name], has(name)));
        }
        let numbers: foldhash::HashMap<_, _> =
            distinct.filter(|name| *name != BLANK).zip(1_u16..).collect();
        let kind = |name: &String| match numbers.get(name) {
            _ if name == BLANK => 0,
            Some(&kind) => kind,
            None => numbers.len() as u16 + 1,
        };
        // For now the tiles are numbered in the order in which they stand.
        let start = ordered(size, names.iter().position(|name| name == BLANK).unwrap_or(0));
        let names = start.cells_by_tile().into_iter().map(|cell| names[cell].clone()).collect_vec();
        let labels = Self {
            kinds: names.iter().map(kind).collect(),
            names,
            wanted: goal.iter().map(|name| (name != ANY).then(|| kind(name))).collect(),
            goal: goal.to_vec(),
        };
        let end = labels.ending(&start);
        let numbered = ordered(size, end.blank_cell());
        let old = numbered.cells_by_tile().into_iter().map(|cell| usize::from(end.tiles()[cell]));
        let (names, kinds) = old.map(|old| (labels.names[old].clone(), labels.kinds[old])).unzip();
        Ok((start.renumbered(&end, &numbered), numbered, Self { names, kinds, ..labels }))
    }

    fn allows(&self, cell: usize, tile: u16) -> bool {
        self.wanted[cell].is_none_or(|kind| kind == self.kinds[usize::from(tile)])
    }

    pub(crate) fn is_met(&self, board: &Board) -> bool {
        board.tiles().iter().enumerate().all(|(cell, &tile)| self.allows(cell, tile))
    }

    /// The board with each tile's kind for its number.
    pub(crate) fn by_kind(&self, board: &Board) -> Board {
        let kinds = board.tiles().iter().map(|&tile| self.kinds[usize::from(tile)]);
        Board::of_permutation(board.size(), kinds.collect())
    }

    /// One way to meet the goal, which `start` can reach if it can reach any.
    fn ending(&self, start: &Board) -> Board {
        let (size, cells) = (start.size(), 0..self.wanted.len());
        let fixed = self.wanted.iter().position(|&kind| kind == Some(0));
        let blanks =
            cells.rev().filter(|&cell| fixed.map_or(self.wanted[cell].is_none(), |at| at == cell));
        if size.is_line() {
            let mut slid = blanks.clone().map(|blank| ordered(size, blank));
            if let Some(end) = slid.find(|end| self.is_met(end)) {
                return end;
            }
        }
        // With more open cells than two, there are always two tiles to swap.
        let ends = blanks.take(2).map(|blank| self.filled(start, blank)).collect_vec();
        ends.iter().find(|end| start.can_reach(end)).unwrap_or(&ends[0]).clone()
    }

    /// Each cell takes the nearest tile that suits it. Two that may be are swapped if parity asks for it.
    fn filled(&self, start: &Board, blank: usize) -> Board {
        let (size, places) = (start.size(), start.cells_by_tile());
        let mut free =
            (1..size.cells() as u16).into_group_map_by(|&tile| self.kinds[usize::from(tile)]);
        let mut tiles = vec![0; size.cells()];
        for (cell, kind) in self.wanted.iter().enumerate() {
            let Some(alike) = kind.and_then(|kind| free.get_mut(&kind)) else { continue };
            let steps = |&tile: &u16| size.steps(cell, places[usize::from(tile)]);
            tiles[cell] = alike.iter().map(steps).position_min().map_or(0, |nth| alike.remove(nth));
        }
        let open = (0..size.cells()).filter(|&cell| cell != blank && self.wanted[cell].is_none());
        for (cell, tile) in open.clone().zip(free.into_values().flatten().sorted_unstable()) {
            tiles[cell] = tile;
        }
        if !start.can_reach(&Board::of_permutation(size, tiles.clone())) {
            let kind = |&cell: &usize| self.kinds[usize::from(tiles[cell])];
            let by_kind = (0..size.cells()).sorted_by_key(kind);
            let alike = by_kind.tuple_windows().find(|(a, b)| kind(a) == kind(b));
            if let Some((a, b)) = open.rev().next_tuple().or(alike) {
                tiles.swap(a, b);
            }
        }
        Board::of_permutation(size, tiles)
    }

    /// The board, numbered anew for each way to meet the goal, so that the way ends in `goal`. It is
    /// `None` if there are more than `most`, or the blank may end elsewhere.
    pub(crate) fn numberings(
        &self,
        board: &Board,
        goal: &Board,
        most: usize,
    ) -> Option<Vec<Board>> {
        self.wanted.contains(&Some(0)).then_some(())?;
        let (size, mut ends) = (board.size(), vec![vec![0; self.wanted.len()]]);
        let cells = (0..size.cells()).filter(|&cell| cell != goal.blank_cell());
        for cell in cells.sorted_by_key(|&cell| self.wanted[cell].is_none()) {
            let mut fuller = Vec::new();
            for end in &ends {
                let suits = |tile: &u16| self.allows(cell, *tile) && !end.contains(tile);
                for tile in (1..size.cells() as u16).filter(suits) {
                    fuller.push([&end[..cell], &[tile], &end[cell + 1..]].concat());
                }
            }
            ends = Some(fuller).filter(|ends| ends.len() <= most)?;
        }
        let ends = ends.into_iter().map(|tiles| Board::of_permutation(size, tiles));
        Some(
            ends.filter(|end| board.can_reach(end))
                .map(|end| board.renumbered(&end, goal))
                .collect(),
        )
    }
}
