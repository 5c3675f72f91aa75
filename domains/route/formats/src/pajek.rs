//! Pajek's networks: `*Vertices`, and then `*Arcs`, `*Edges`, their lists or a `*Matrix`.

use itertools::Itertools;
use oneloop_files::{Error, Source, whole_number};

use super::builder::Builder;
use super::edges::add_sheets;
use super::record::{DIRECTED, FROM, Sheet, TO};

#[derive(Clone, Copy)]
enum Section {
    /// Before the vertices.
    Title,
    Vertices,
    /// One edge to a line.
    Pairs {
        is_directed: bool,
    },
    /// A vertex and all its neighbours to a line.
    Lists {
        is_directed: bool,
    },
    /// With how many cells have been read.
    Matrix(usize),
    /// What a project file keeps beside its network.
    Other,
}

struct Document<'s> {
    source: &'s Source,
    section: Section,
    /// How many vertices there are, and in a network of two modes how many are of the first.
    counts: Option<(usize, Option<usize>)>,
    nodes: Sheet<'s>,
    edges: Sheet<'s>,
}

pub(super) fn read(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    let (nodes, edges) = (Sheet::new(source), Sheet::new(source));
    let mut document = Document { source, section: Section::Title, counts: None, nodes, edges };
    let weight = document.edges.column("weight")?;
    document.edges.defaults.insert(weight, "1".to_owned());
    for (line, text) in source.lines() {
        if text.trim_start().starts_with(['%', '#']) {
            continue;
        }
        let fault = |cause| source.error(cause).at_line(line, text);
        let words = words(text).ok_or_else(|| fault("a quote is not closed".to_owned()))?;
        match words.first().map(|first| first.strip_prefix('*')) {
            None => {}
            Some(Some(heading)) => document.begin(heading, &words[1..]).map_err(fault)?,
            Some(None) => document.add(line, &words)?,
        }
    }
    document.check_matrix().map_err(|cause| source.error(cause))?;
    let (count, _) =
        document.counts.ok_or_else(|| source.error("there is no line `*Vertices N`"))?;
    builder.number_nodes(source, count);
    add_sheets(builder, &document.nodes, &document.edges)?;
    let found = builder.network.graph.node_count();
    if found > count {
        let cause = format!(
            "`*Vertices` says {count}, but there are {found}; their numbers run from 1 to {count}"
        );
        return Err(source.error(cause));
    } else if found < count {
        builder.warn(source.error(format!("`*Vertices` says {count}, but there are {found}")));
    }
    builder.prefer_labels_that_clash(source)
}

/// Words, or whole phrases within quotes; `None` if a quote is not closed.
fn words(text: &str) -> Option<Vec<&str>> {
    let (mut words, mut parts) = (Vec::new(), text.split('"'));
    words.extend(parts.next()?.split_whitespace());
    while let Some(quoted) = parts.next() {
        words.push(quoted);
        words.extend(parts.next()?.split_whitespace());
    }
    Some(words)
}

impl Document<'_> {
    fn begin(&mut self, heading: &str, rest: &[&str]) -> Result<(), String> {
        self.check_matrix()?;
        self.section = match (heading.to_lowercase().as_str(), self.section) {
            ("network", _) if self.counts.is_none() => Section::Title,
            ("vertices", Section::Title) => {
                let mut counts =
                    rest.iter().map(|word| word.parse::<u32>().ok().map(|n| n as usize));
                let count = counts.next().flatten().ok_or("this line should be `*Vertices N`")?;
                self.counts = Some((count, counts.next().flatten().filter(|&first| first < count)));
                Section::Vertices
            }
            ("partition" | "vector" | "permutation" | "cluster" | "hierarchy", _)
            | ("vertices", Section::Other) => Section::Other,
            ("network" | "vertices", _) => {
                return Err("a second network begins here; keep one to a file".to_owned());
            }
            (name @ ("arcs" | "edges"), _) => Section::Pairs { is_directed: name == "arcs" },
            (name @ ("arcslist" | "edgeslist"), _) => {
                Section::Lists { is_directed: name == "arcslist" }
            }
            ("matrix", _) => Section::Matrix(0),
            _ => {
                let known = "*Vertices, *Arcs, *Edges, *Arcslist, *Edgeslist or *Matrix";
                return Err(format!("`*{heading}` is none of {known}"));
            }
        };
        Ok(())
    }

    /// A matrix's rows and columns, and how many vertices come before its first column's.
    fn matrix_shape(&self) -> [usize; 3] {
        match self.counts.unwrap_or_default() {
            (count, None) => [count, count, 0],
            (count, Some(first_mode)) => [first_mode, count - first_mode, first_mode],
        }
    }

    fn check_matrix(&self) -> Result<(), String> {
        let [rows, columns, _] = self.matrix_shape();
        match self.section {
            Section::Matrix(cells) if Some(cells) != rows.checked_mul(columns) => {
                Err(format!("the matrix has {cells} cells, not {rows} by {columns}"))
            }
            _ => Ok(()),
        }
    }

    fn add(&mut self, line: usize, words: &[&str]) -> Result<(), Error> {
        let source = self.source;
        let vertex = |word: &str| {
            let fault = || source.error_at(line, format!("`{word}` is not the number of a vertex"));
            whole_number::<usize>(word).ok_or_else(fault)
        };
        // A line may begin with its relation, as in `2: 1 3`.
        let words = &words[usize::from(words[0].ends_with(':'))..];
        match (self.section, words) {
            (Section::Title | Section::Other, _) | (_, []) => {}
            (Section::Vertices, [number, rest @ ..]) => {
                self.nodes.set(FROM, &vertex(number)?.to_string());
                self.nodes.set_named("label", rest.first().unwrap_or(&""))?;
                self.nodes.end_record(line);
            }
            (Section::Pairs { is_directed }, [from, to, rest @ ..]) => {
                // What begins with a digit or a sign is a weight, even if a faulty one.
                let is_weight =
                    |word: &&&str| rest.len() % 2 == 1 || !word.starts_with(char::is_alphabetic);
                let weight = rest.first().filter(is_weight).filter(|word| !word.starts_with('['));
                let attributes = rest.iter().skip(weight.iter().len()).tuples();
                for (name, value) in
                    weight.map(|weight| (&"weight", weight)).into_iter().chain(attributes)
                {
                    self.edges.set_named(name, value)?;
                }
                self.edge([vertex(from)?, vertex(to)?], is_directed, line);
            }
            (Section::Pairs { .. }, _) => {
                return Err(
                    source.error_at(line, "this line should be `FROM TO` or `FROM TO WEIGHT`")
                );
            }
            (Section::Lists { is_directed }, [from, neighbours @ ..]) => {
                for to in neighbours {
                    self.edge([vertex(from)?, vertex(to)?], is_directed, line);
                }
            }
            (Section::Matrix(before), cells) => {
                let [_, columns, first_mode] = self.matrix_shape();
                for (at, cell) in (before..).zip(cells) {
                    if oneloop_files::number(cell) != Some(0.0) && columns > 0 {
                        self.edges.set_named("weight", cell)?;
                        let ends = [at / columns + 1, at % columns + first_mode + 1];
                        self.edge(ends, first_mode == 0, line);
                    }
                }
                self.section = Section::Matrix(before + cells.len());
            }
        }
        Ok(())
    }

    fn edge(&mut self, [from, to]: [usize; 2], is_directed: bool, line: usize) {
        self.edges.set(FROM, &from.to_string());
        self.edges.set(TO, &to.to_string());
        self.edges.set(DIRECTED, if is_directed { "1" } else { "0" });
        self.edges.end_record(line);
    }
}
