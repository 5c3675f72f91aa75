//! Telling the header of a table of edges from an edge whose nodes are called as columns are.

use std::collections::HashSet;
use std::ops::Range;

use super::{Row, Table, normal, split};
use crate::{Error, Source};

/// Headings that are usual names of nodes too.
const LIKE_NODES: [&str; 6] = ["u", "v", "start", "end", "node1", "node2"];
/// How many rows are compared with the one that may be the header.
const COMPARED_ROWS: usize = 1000;
/// Numbers that are usual names of columns.
const YEARS: Range<u16> = 1900..2200;

impl<'a> Table<'a> {
    /// As [`new`](Self::new), for a table whose rows begin with two nodes unless a header says
    /// otherwise. A row such as `u,v,3` is no header. The warning is for a row that could be
    /// either, and for a header with rows like edges above it.
    pub fn of_edges(
        source: &'a Source,
        is_heading: impl Fn(&str) -> bool,
    ) -> (Self, Option<Error>) {
        let table = Self::new(source, &is_heading);
        let Some(header) = &table.header else { return (table, None) };
        let candidate = Candidate::new(header, &is_heading);
        if candidate.is_a_remark() {
            return (Self::new(source, |_| false), None);
        }
        if candidate.is_an_edge() {
            let doubt = candidate.may_head_years().then(|| {
                header.error("this is taken for an edge; if it is the header, begin it `from,to`")
            });
            return (Self::new(source, |_| false), doubt);
        }
        let doubt = candidate.doubt();
        (table, doubt)
    }
}

/// A row with a heading's word in it, and the rows round it.
struct Candidate<'r, 'a> {
    row: &'r Row<'a>,
    /// Its cells that are headings, with their columns.
    headings: Vec<(usize, String)>,
    /// Only those of its own width: any other is a title.
    above: Vec<Row<'a>>,
    below: Vec<Row<'a>>,
}

fn ends<'r>(row: &'r Row<'_>) -> impl Iterator<Item = &'r str> {
    row.cells().take(2).filter(|cell| !cell.is_empty())
}

fn has_numbers(row: &Row<'_>) -> bool {
    (0..row.len()).any(|column| row.has_number(column))
}

impl<'r, 'a> Candidate<'r, 'a> {
    fn new(row: &'r Row<'a>, is_heading: &dyn Fn(&str) -> bool) -> Self {
        let headings = row.cells().map(normal).enumerate().filter(|(_, cell)| is_heading(cell));
        let others = split::rows(row.source, row.layout.clone()).flatten().take(COMPARED_ROWS);
        let (mut above, below): (Vec<_>, Vec<_>) = others
            .filter(|other| !other.is_comment() && !other.cells().eq(row.cells()))
            .partition(|other| other.line() < row.line());
        let width = row.width();
        above.retain(|other| other.width() == width && ends(other).count() == 2);
        Self { row, headings: headings.collect(), above, below }
    }

    fn is_an_edge(&self) -> bool {
        let is_alone = self.headings.len() == 1;
        if self.heads_numbers() {
            // Numbers below the two ends may be nodes as well.
            self.row.width() == 2 && self.is_like_nodes() && self.has_an_edge_above()
        } else if self.may_head_years() {
            self.names_a_node()
        } else if has_numbers(self.row) {
            is_alone || !self.is_on_top() || self.is_like_nodes() || self.names_a_node()
        } else if self.says_from() {
            false
        } else if self.is_like_nodes() && !self.above.is_empty() {
            is_alone || self.below.is_empty() || self.has_an_edge_above()
        } else {
            self.names_a_node() && (is_alone || self.has_an_edge_above())
        }
    }

    fn is_on_top(&self) -> bool {
        !self.below.is_empty() && !self.above.iter().any(has_numbers)
    }

    /// As in `u,v,2019,2020`.
    fn may_head_years(&self) -> bool {
        let is_a_year = |cell: &str| cell.parse().is_ok_and(|year| YEARS.contains(&year));
        self.headings.len() > 1 && self.is_on_top() && self.row.cells().skip(2).any(is_a_year)
    }

    /// Prose such as `# closed from May to June`, over rows that are split in another way.
    fn is_a_remark(&self) -> bool {
        self.row.text().starts_with(['#', '%'])
            && self.headings.len() < self.row.width()
            && self.below.iter().all(|row| row.width() == 1)
    }

    fn doubt(&self) -> Option<Error> {
        let advice = "put the header, such as `from,to`, in the first row";
        let is_like_the_next = |row: &&Row<'_>| {
            let Some(next) = self.below.first() else { return true };
            (0..row.width()).all(|column| row.has_number(column) == next.has_number(column))
        };
        let is_suspect =
            |row: &&Row<'_>| has_numbers(row) || self.is_like_nodes() || self.has_an_edge_above();
        let like_data = self.above.iter().filter(is_like_the_next).find(is_suspect);
        if let Some(row) = like_data.or_else(|| self.edge_above()) {
            let line = self.row.line();
            return Some(row.error(format!(
                "this is taken for a title above the header on line {line}; if it is data, {advice}"
            )));
        }
        let is_sure = self.headings.len() > 2 || self.heads_numbers() || self.says_from();
        (!is_sure && self.names_a_node()).then(|| {
            self.row.error(format!(
                "this is taken for the header, but it names a node; if it is data, {advice}"
            ))
        })
    }

    /// Whether it has a word over a column of numbers. Beside numbers of its own, that word could
    /// be a node or a street, so it must be a heading past the two ends.
    fn heads_numbers(&self) -> bool {
        let is_over_numbers =
            |column| !self.below.is_empty() && self.below.iter().all(|row| row.has_number(column));
        if has_numbers(self.row) {
            self.headings.iter().any(|&(column, _)| column >= 2 && is_over_numbers(column))
        } else {
            (0..self.row.width()).any(is_over_numbers)
        }
    }

    fn says_from(&self) -> bool {
        self.headings.iter().any(|(_, heading)| heading.starts_with("from"))
    }

    fn is_like_nodes(&self) -> bool {
        self.headings.iter().all(|(_, heading)| LIKE_NODES.contains(&heading.as_str()))
    }

    /// Whether another row has one of its first two cells for an end.
    fn names_a_node(&self) -> bool {
        let mut nodes = self.above.iter().chain(&self.below).flat_map(ends);
        nodes.any(|node| ends(self.row).any(|own| own == node))
    }

    fn has_an_edge_above(&self) -> bool {
        self.edge_above().is_some()
    }

    /// A row above it that shares an end with it or with a row below, as no title does.
    fn edge_above(&self) -> Option<&Row<'a>> {
        let nodes: HashSet<_> = self.below.iter().chain([self.row]).flat_map(ends).collect();
        self.above.iter().find(|row| ends(row).any(|node| nodes.contains(node)))
    }
}
