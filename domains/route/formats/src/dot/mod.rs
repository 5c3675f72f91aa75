//! Graphviz's DOT, read a statement at a time.

mod tokens;

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use oneloop_files::{Error, Source};
use petgraph::graph::NodeIndex;

use super::builder::Builder;
use super::directions::BACKWARD;
use super::edges::add_sheets;
use super::record::{DIRECTED, FROM, Sheet, TO};
use tokens::{Token, Tokens};

/// Defaults, and edges between whole subgraphs, let a short file stand for a great deal. It may
/// grow to this many bytes, or to [`MAX_GROWTH`] times its size.
const HARMLESS_BYTES: usize = 128 << 20;
const MAX_GROWTH: usize = 100;
const MAX_DEPTH: usize = 64;

/// The places of the sheets, and of the defaults, for nodes and for edges.
const NODES: usize = 0;
const EDGES: usize = 1;

type Name<'s> = Cow<'s, str>;
/// Attributes, each by its column.
type Values<'s> = Vec<(usize, Name<'s>)>;

/// A subgraph that is opened again under its name still has all this.
#[derive(Default)]
struct Subgraph<'s> {
    /// What its own `node [...]` and `edge [...]` have set.
    defaults: [Values<'s>; 2],
    members: HashSet<NodeIndex>,
    children: HashMap<Name<'s>, Self>,
}

struct Parser<'s, 'b, 'r> {
    tokens: Tokens<'s>,
    builder: &'b mut Builder<'r>,
    sheets: [Sheet<'s>; 2],
    /// The subgraphs whose braces are open, the graph itself first.
    open: Vec<Subgraph<'s>>,
    is_strict: bool,
    is_directed: bool,
    /// The record of each edge that a later statement can name again: by its ends in a strict
    /// graph, and otherwise by its `key` too.
    known_edges: HashMap<([NodeIndex; 2], Option<Name<'s>>), usize>,
    /// The bytes of the work that leaves nothing in the sheets.
    spent: usize,
    /// The first line with `--` in a digraph, or `->` in a graph.
    wrong_operator: Option<usize>,
}

pub(super) fn read(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    let mut tokens = Tokens::new(source)?;
    let (is_strict, is_directed) = (tokens.take("strict")?, tokens.take("digraph")?);
    if !is_directed && !tokens.take("graph")? {
        return Err(tokens.expected("`graph` or `digraph`"));
    }
    tokens.take_name()?;
    let mut parser = Parser {
        tokens,
        builder,
        sheets: [Sheet::new(source), Sheet::new(source)],
        open: vec![Subgraph::default()],
        is_strict,
        is_directed,
        known_edges: HashMap::default(),
        spent: 0,
        wrong_operator: None,
    };
    parser.sheets[EDGES].defaults.insert(DIRECTED, is_directed.to_string());
    parser.block()?;
    parser.tokens.take(";")?;
    if parser.tokens.next != Token::End {
        return Err(parser
            .tokens
            .error("more follows the graph's last `}`; keep one graph to a file"));
    }
    let Parser { sheets, wrong_operator, .. } = { parser };
    if let Some(line) = wrong_operator {
        let cause = if is_directed {
            "`--` does not belong in a digraph; write `->`, with dir=both for both ways"
        } else {
            "`->` does not belong in a graph; write `--`, or begin the file with `digraph`"
        };
        return Err(source.error_at(line, cause));
    }
    add_sheets(builder, &sheets[NODES], &sheets[EDGES])
}

impl<'s> Parser<'s, '_, '_> {
    fn innermost(&mut self) -> &mut Subgraph<'s> {
        let last = self.open.len() - 1;
        &mut self.open[last]
    }

    fn block(&mut self) -> Result<(), Error> {
        self.tokens.require("{")?;
        while !self.tokens.take("}")? {
            self.statement()?;
        }
        Ok(())
    }

    fn statement(&mut self) -> Result<(), Error> {
        match self.tokens.next {
            Token::End => Err(self.tokens.expected("`}`")),
            Token::Mark(";") => self.tokens.require(";"),
            Token::Mark(keyword @ ("node" | "edge" | "graph")) => {
                self.tokens.require(keyword)?;
                if !self.tokens.is_at("[") {
                    return Err(self.tokens.expected("`[`"));
                }
                match keyword {
                    "node" => self.defaults(NODES),
                    "edge" => self.defaults(EDGES),
                    _ => self.attributes().map(drop),
                }
            }
            _ => self.nodes_or_edges(),
        }
    }

    fn attributes(&mut self) -> Result<Vec<(Name<'s>, Name<'s>)>, Error> {
        let mut attributes = Vec::new();
        while self.tokens.take("[")? {
            while !self.tokens.take("]")? {
                let name = self.tokens.require_name()?;
                self.tokens.require("=")?;
                attributes.push((name, self.tokens.require_name()?));
                let _ = self.tokens.take(",")? || self.tokens.take(";")?;
            }
        }
        Ok(attributes)
    }

    fn values(&mut self, sheet: usize) -> Result<Values<'s>, Error> {
        let mut values = Vec::new();
        for (name, value) in self.attributes()? {
            let is_dir = sheet == EDGES && name.eq_ignore_ascii_case("dir");
            values.push(match is_dir.then(|| value.to_lowercase()).as_deref() {
                Some("forward") => (DIRECTED, "true".into()),
                Some("back") => (DIRECTED, BACKWARD.into()),
                Some("both" | "none") => (DIRECTED, "false".into()),
                Some("") => (DIRECTED, self.is_directed.to_string().into()),
                // Graphviz writes `\N` for a label that is the id.
                _ if value == "\\N" => continue,
                _ => (self.sheets[sheet].column(&name)?, value),
            });
        }
        Ok(values)
    }

    fn defaults(&mut self, sheet: usize) -> Result<(), Error> {
        for (column, value) in self.values(sheet)? {
            let defaults = &mut self.innermost().defaults[sheet];
            defaults.retain(|(other, _)| *other != column);
            defaults.push((column, value));
        }
        Ok(())
    }

    fn set_defaults(&mut self, sheet: usize) {
        for (column, value) in self.open.iter().flat_map(|subgraph| &subgraph.defaults[sheet]) {
            self.sheets[sheet].set(*column, value);
        }
    }

    fn nodes_or_edges(&mut self) -> Result<(), Error> {
        let (line, first) = (self.tokens.line, self.tokens.take_name()?);
        if first.is_some() && self.tokens.take("=")? {
            return self.tokens.require_name().map(drop);
        }
        let names_nodes = first.is_some();
        let mut groups = vec![self.group(first, line)?];
        while let Token::Mark(operator @ ("->" | "--")) = self.tokens.next {
            if (operator == "->") != self.is_directed {
                self.wrong_operator.get_or_insert(self.tokens.line);
            }
            self.tokens.require(operator)?;
            let name = self.tokens.take_name()?;
            groups.push(self.group(name, line)?);
        }
        if let [nodes] = &groups[..] {
            let values = self.values(NODES)?;
            let mut described = nodes.iter().filter(|_| names_nodes && !values.is_empty());
            return described.try_for_each(|&node| self.describe(node, &values, line));
        }
        let values = self.values(EDGES)?;
        for (tails, heads) in groups.iter().tuple_windows() {
            for (&tail, &head) in tails.iter().cartesian_product(heads) {
                self.edge([tail, head], &values, line)?;
            }
        }
        Ok(())
    }

    /// The nodes of a list that begins with `first`, or else of a subgraph.
    fn group(&mut self, first: Option<Name<'s>>, line: usize) -> Result<Vec<NodeIndex>, Error> {
        let Some(first) = first else { return self.subgraph() };
        let mut nodes = vec![self.node(&first, line)?];
        while self.tokens.take(",")? {
            // A comma may also end the last of a list.
            let Some(name) = self.tokens.take_name()? else { break };
            nodes.push(self.node(&name, line)?);
        }
        Ok(nodes)
    }

    fn subgraph(&mut self) -> Result<Vec<NodeIndex>, Error> {
        let name = match self.tokens.take("subgraph")? {
            true => self.tokens.take_name()?,
            false if self.tokens.is_at("{") => None,
            false => return Err(self.tokens.expected("a name")),
        };
        if self.open.len() > MAX_DEPTH {
            return Err(self.tokens.error(format!("braces nest more than {MAX_DEPTH} deep")));
        }
        let earlier = name.as_ref().and_then(|name| self.innermost().children.remove(name));
        self.open.push(earlier.unwrap_or_default());
        self.block()?;
        let subgraph = self.open.pop().unwrap_or_default();
        let members = subgraph.members.iter().copied().sorted().collect_vec();
        if self.open.len() > 1 {
            self.innermost().members.extend(&members);
        }
        self.innermost().children.extend(name.map(|name| (name, subgraph)));
        self.spent += size_of_val(&members[..]);
        self.check_growth().map(|()| members)
    }

    fn node(&mut self, id: &str, line: usize) -> Result<NodeIndex, Error> {
        // A port only says where on the node an edge is drawn.
        while self.tokens.take(":")? {
            self.tokens.require_name()?;
        }
        let count = self.builder.network.graph.node_count();
        let node = self.builder.node(id);
        if self.open.len() > 1 {
            self.innermost().members.insert(node);
        }
        let has_defaults = || self.open.iter().any(|subgraph| !subgraph.defaults[NODES].is_empty());
        if node.index() == count && has_defaults() {
            self.set_defaults(NODES);
            self.describe(node, &Vec::new(), line)?;
        }
        Ok(node)
    }

    fn describe(&mut self, node: NodeIndex, values: &Values<'s>, line: usize) -> Result<(), Error> {
        let sheet = &mut self.sheets[NODES];
        sheet.set(FROM, &self.builder.network.graph[node].id);
        for (column, value) in values {
            sheet.set(*column, value);
        }
        sheet.end_record(line);
        self.check_growth()
    }

    fn edge(
        &mut self,
        ends: [NodeIndex; 2],
        values: &Values<'s>,
        line: usize,
    ) -> Result<(), Error> {
        let earlier = self.earlier_edge(ends, values);
        if earlier.is_none() {
            self.set_defaults(EDGES);
            for (column, end) in [FROM, TO].into_iter().zip(ends) {
                self.sheets[EDGES].set(column, &self.builder.network.graph[end].id);
            }
        }
        let sheet = &mut self.sheets[EDGES];
        for (column, value) in values {
            sheet.set(*column, value);
        }
        match earlier {
            Some(record) => sheet.amend_record(record),
            None => sheet.end_record(line),
        }
        self.check_growth()
    }

    /// The record of this edge if it is not new. A new one is noted.
    fn earlier_edge(&mut self, mut ends: [NodeIndex; 2], values: &Values<'s>) -> Option<usize> {
        let sheet = &self.sheets[EDGES];
        let is_key = |column: usize| sheet.headings.names[column] == "key";
        let key = if self.is_strict {
            None
        } else {
            Some(values.iter().rfind(|(column, _)| is_key(*column))?.1.clone())
        };
        if !self.is_directed {
            ends.sort();
        }
        let next = sheet.record_count();
        Some(*self.known_edges.entry((ends, key)).or_insert(next)).filter(|&record| record != next)
    }

    fn check_growth(&self) -> Result<(), Error> {
        let [nodes, edges] = &self.sheets;
        let limit = HARMLESS_BYTES.max(nodes.source().text().len().saturating_mul(MAX_GROWTH));
        if nodes.size() + edges.size() + self.spent <= limit {
            return Ok(());
        }
        let cause = format!("written out, the graph is past the limit of {} MiB", limit >> 20);
        Err(self.tokens.error(cause))
    }
}
