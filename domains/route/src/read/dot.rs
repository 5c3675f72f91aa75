//! Graphviz's DOT.

use foldhash::HashSet;
use graphviz_rust::dot_structures::{
    Attribute, Edge, EdgeTy, Graph, GraphAttributes, Id, Stmt, Vertex,
};
use itertools::Itertools;
use oneloop_files::{Error, Source};

use super::builder::Builder;
use super::dot_words::Words;
use super::record::{DIRECTED, FROM, Sheet, TO};

/// Defaults, and edges between whole subgraphs, let a short file stand for a great deal. It may
/// grow to this many bytes, or to [`MAX_GROWTH`] times its size.
const HARMLESS_BYTES: usize = 128 << 20;
const MAX_GROWTH: usize = 100;

type Values<'a> = Vec<(&'a str, &'a str)>;

struct Walk<'a> {
    words: &'a Words,
    nodes: Sheet<'a>,
    edges: Sheet<'a>,
    seen: HashSet<&'a str>,
}

/// What `node [...]` and `edge [...]` have set, and the nodes named so far.
#[derive(Default)]
struct Scope<'a> {
    for_nodes: Values<'a>,
    for_edges: Values<'a>,
    members: Vec<&'a str>,
}

pub(super) fn read(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    let words = Words::new(source)?;
    let graph = graphviz_rust::parse(&words.plain).map_err(|message| {
        // The message begins ` --> line:column`.
        let line = message.split(|c: char| !c.is_ascii_digit()).find_map(|n| n.parse().ok());
        source.error_at(line.unwrap_or(1), "this is not valid DOT")
    })?;
    let (nodes, edges) = (Sheet::new(source), Sheet::new(source));
    let mut walk = Walk { words: &words, nodes, edges, seen: HashSet::default() };
    walk.edges.defaults.insert(DIRECTED, matches!(graph, Graph::DiGraph { .. }).to_string());
    let (Graph::Graph { stmts, .. } | Graph::DiGraph { stmts, .. }) = &graph;
    walk.block(stmts, &mut Scope::default())?;
    builder.add_sheets(&walk.nodes, &walk.edges)
}

impl<'a> Walk<'a> {
    /// `defaults`, overridden by `own`.
    fn merged(&self, defaults: &Values<'a>, own: &[Attribute]) -> Values<'a> {
        let own = own.iter().map(|Attribute(k, v)| (self.words.get(k).0, self.words.get(v).0));
        own.rev().chain(defaults.iter().copied()).unique_by(|(name, _)| *name).collect()
    }

    /// Reads the statements between two braces, and gives the nodes that they name.
    fn block(&mut self, statements: &[Stmt], outer: &mut Scope<'a>) -> Result<Vec<&'a str>, Error> {
        let (for_nodes, for_edges) = (outer.for_nodes.clone(), outer.for_edges.clone());
        let scope = &mut Scope { for_nodes, for_edges, members: Vec::new() };
        for statement in statements {
            match statement {
                Stmt::Node(node) => _ = self.node(&node.id.0, &node.attributes, scope)?,
                Stmt::Subgraph(subgraph) => _ = self.block(&subgraph.stmts, scope)?,
                Stmt::Edge(edge) => self.edge(edge, scope)?,
                Stmt::GAttribute(GraphAttributes::Node(own)) => {
                    scope.for_nodes = self.merged(&scope.for_nodes, own);
                    scope
                        .for_nodes
                        .iter()
                        .try_for_each(|(name, _)| self.nodes.column(name).map(drop))?;
                }
                Stmt::GAttribute(GraphAttributes::Edge(own)) => {
                    scope.for_edges = self.merged(&scope.for_edges, own);
                    scope
                        .for_edges
                        .iter()
                        .try_for_each(|(name, _)| self.edges.column(name).map(drop))?;
                }
                Stmt::GAttribute(_) | Stmt::Attribute(_) => {}
            }
        }
        outer.members.extend(&scope.members);
        Ok(scope.members.iter().copied().unique().collect())
    }

    fn node(
        &mut self,
        id: &Id,
        own: &[Attribute],
        scope: &mut Scope<'a>,
    ) -> Result<&'a str, Error> {
        let (id, line) = self.words.get(id);
        scope.members.push(id);
        let values = match self.seen.insert(id) {
            true => self.merged(&scope.for_nodes, own),
            false if own.is_empty() => return Ok(id),
            false => self.merged(&Vec::new(), own),
        };
        // Graphviz writes `\N` for a label that is the id.
        for (name, value) in values.into_iter().filter(|(_, value)| *value != "\\N") {
            self.nodes.set_named(name, value)?;
        }
        self.nodes.set(FROM, id);
        self.nodes.end_record(line);
        self.check_growth(line).map(|()| id)
    }

    fn edge(&mut self, edge: &Edge, scope: &mut Scope<'a>) -> Result<(), Error> {
        let vertices = match &edge.ty {
            EdgeTy::Pair(from, to) => vec![from, to],
            EdgeTy::Chain(chain) => chain.iter().collect(),
        };
        let (mut groups, mut line) = (Vec::new(), 1);
        for vertex in vertices {
            groups.push(match vertex {
                Vertex::N(node) => {
                    line = self.words.get(&node.0).1;
                    vec![self.node(&node.0, &[], scope)?]
                }
                Vertex::S(subgraph) => self.block(&subgraph.stmts, scope)?,
            });
        }
        let values = self.merged(&scope.for_edges, &edge.attributes);
        let direction = values.iter().find(|(name, _)| *name == "dir").map(|(_, value)| *value);
        for (from, to) in
            groups.iter().tuple_windows().flat_map(|(a, b)| a.iter().cartesian_product(b))
        {
            let (from, to) = if direction == Some("back") { (to, from) } else { (from, to) };
            self.edges.set(FROM, from);
            self.edges.set(TO, to);
            match direction {
                Some("both" | "none") => self.edges.set(DIRECTED, "false"),
                Some("forward" | "back") => self.edges.set(DIRECTED, "true"),
                _ => {}
            }
            values.iter().try_for_each(|(name, value)| self.edges.set_named(name, value))?;
            self.edges.end_record(line);
            self.check_growth(line)?;
        }
        Ok(())
    }

    fn check_growth(&self, line: usize) -> Result<(), Error> {
        let source = self.edges.source();
        let limit = HARMLESS_BYTES.max(source.text().len().saturating_mul(MAX_GROWTH));
        if self.nodes.size() + self.edges.size() <= limit {
            return Ok(());
        }
        let cause = format!("written out, the graph is past the limit of {} MiB", limit >> 20);
        Err(source.error_at(line, cause))
    }
}
