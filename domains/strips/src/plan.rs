//! The steps of a plan, and the files that planners write them to.

use std::fmt;

use itertools::Itertools;

use crate::oneloop_files::{Error, Source};
use crate::read::tree::{self, Tree};

/// An action with its arguments. It prints as `(stack a b)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlanStep {
    name: String,
    arguments: Vec<String>,
}

impl PlanStep {
    /// A step. PDDL and TOML tasks know their names in lower case.
    pub fn new(
        name: impl Into<String>,
        arguments: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self { name: name.into(), arguments: arguments.into_iter().map(Into::into).collect() }
    }

    /// The action's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The objects that its parameters stand for.
    pub fn arguments(&self) -> &[String] {
        &self.arguments
    }
}

impl fmt::Display for PlanStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({})", [&self.name].into_iter().chain(&self.arguments).format(" "))
    }
}

/// A step's number or time, as in `3:`, or its duration, as in `[1]`.
fn is_label(tree: &Tree) -> bool {
    let is_number = |word: &str| word.chars().all(|c| c.is_ascii_digit() || ".:".contains(c));
    tree.word().is_some_and(|word| word.starts_with('[') || word.ends_with(']') || is_number(word))
}

/// The time at the beginning of a line, as in `0.5: (stack a b)` or `step 3:`.
fn time_of(line: &[Tree]) -> Option<f64> {
    let mut words = line.iter().map_while(Tree::word).skip_while(|&word| word == "step");
    let first = words.next()?;
    let time = first.strip_suffix(':').or_else(|| (words.next()? == ":").then_some(first))?;
    oneloop_files::number(time)
}

/// Reads a plan: steps such as `(stack a b)`, perhaps numbered, with comments after `;`. A line may
/// also be `stack a b` or `stack(a, b)`. Steps with a time, as in `0.5: (stack a b)`, are put in the
/// order of their times.
///
/// # Errors
/// When a bracket is unmatched, or something is no step.
pub fn parse_plan(source: &Source) -> Result<Vec<PlanStep>, Error> {
    let (mut steps, mut time) = (Vec::new(), f64::NEG_INFINITY);
    for mut line in tree::parse(source)?.chunk_by(|a, b| a.line == b.line) {
        time = time_of(line).unwrap_or(time);
        while let [first, rest @ ..] = line {
            let is_numbering = first.word() == Some("step")
                && rest.first().and_then(Tree::word).is_some_and(|word| word.ends_with(':'));
            if is_numbering || is_label(first) {
                line = rest;
                continue;
            }
            let is_duration = |tree: &Tree| tree.word().is_some_and(|word| word.starts_with('['));
            let bare_length = line.iter().position(is_duration).unwrap_or(line.len());
            let (parts, rest) = line.split_at(if first.list().is_some() { 1 } else { bare_length });
            let words =
                parts.iter().flat_map(|part| part.list().unwrap_or(std::slice::from_ref(part)));
            let words: Vec<_> = words.map(Tree::word).collect::<Option<_>>().unwrap_or_default();
            let mut words = words.iter().flat_map(|word| word.split(',')).filter(|w| !w.is_empty());
            let no_step = || source.error_at(first.line, "expected a step such as `(stack a b)`");
            steps.push((time, PlanStep::new(words.next().ok_or_else(no_step)?, words)));
            line = rest;
        }
    }
    steps.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(steps.into_iter().map(|(_, step)| step).collect())
}
