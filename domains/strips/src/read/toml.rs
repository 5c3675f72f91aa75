//! The TOML task format, turned into the trees that its PDDL would give.

use std::collections::BTreeMap;

use itertools::Itertools;
use oneloop_files::Source;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::{Reader, Tree};
use crate::oneloop_files::Error;
use crate::task::Task;

const VERSION: u32 = 1;

type Text = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<i64>,
    facts: Vec<Text>,
    #[serde(default)]
    start: Vec<Text>,
    goal: Vec<Text>,
    #[serde(default)]
    objects: BTreeMap<Text, Vec<Text>>,
    #[serde(default)]
    types: BTreeMap<Text, Vec<Text>>,
    #[serde(default)]
    costs: BTreeMap<Text, f64>,
    #[serde(default)]
    actions: BTreeMap<Text, Action>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Action {
    parameters: Vec<Text>,
    requires: Vec<Text>,
    adds: Vec<Text>,
    deletes: Vec<Text>,
    cost: Option<Spanned<Value>>,
}

impl Task {
    /// Reads a task in the TOML format from text.
    ///
    /// # Errors
    /// When the text is not such a task, or uses a name that it does not declare.
    pub fn from_toml(source: &Source) -> Result<Self, Error> {
        let line_ends = source.text().match_indices('\n').map(|(at, _)| at).collect();
        let trees = Trees { source, line_ends };
        let file: File = source.versioned_toml(VERSION)?;
        let mut reader = Reader::new(source);
        reader.task.caveats.needs_every_cost = true;
        for (above, kinds) in &file.types {
            reader.declare_types(&trees.members(kinds, above)?)?;
        }
        for (kind, objects) in &file.objects {
            reader.declare_types(&[trees.name(kind, kind.as_ref())?])?;
            reader.declare_objects(&trees.members(objects, kind)?)?;
        }
        for fact in &file.facts {
            let (name, kinds) = trees.split(fact, fact.as_ref())?;
            reader.declare_predicates(&[signature(name, kinds)])?;
        }
        for (key, cost) in &file.costs {
            let (name, objects) = trees.split(key, key.as_ref())?;
            if name.word().is_some_and(|name| !reader.functions.contains_key(name)) {
                let kinds = objects.iter().map(|_| word(&name, "object")).collect();
                reader.declare_functions(&[signature(name.clone(), kinds)])?;
            }
            let value = [trees.fact(key, key.as_ref(), &[])?, word(&name, &cost.to_string())];
            reader.start(&[call(name.line, "=", value)])?;
        }
        for (name, action) in &file.actions {
            let items = trees.action(name, action)?;
            reader.action(&items[0], &items)?;
        }
        reader.start(&trees.conditions(&file.start, &[])?)?;
        reader.goal(&trees.conditions(&file.goal, &[])?)?;
        Ok(reader.task)
    }
}

type Owned = Tree<'static>;

fn word(beside: &Tree, text: &str) -> Owned {
    Tree::from_word(beside.line, text.to_owned())
}

fn call(line: usize, head: &'static str, parts: impl IntoIterator<Item = Owned>) -> Owned {
    Tree::from_list(line, [Tree::from_word(line, head)].into_iter().chain(parts).collect())
}

fn variable(name: &Tree) -> Owned {
    word(name, &format!("?{}", name.word().unwrap_or_default()))
}

fn signature(name: Owned, kinds: Vec<Owned>) -> Owned {
    let parameters = kinds.into_iter().flat_map(|kind| [variable(&kind), word(&kind, "-"), kind]);
    Tree::from_list(name.line, [name].into_iter().chain(parameters).collect())
}

/// Makes trees that know their lines.
struct Trees<'a> {
    source: &'a Source,
    line_ends: Vec<usize>,
}

impl Trees<'_> {
    fn line<T>(&self, of: &Spanned<T>) -> usize {
        1 + self.line_ends.partition_point(|&end| end < of.span().start)
    }

    fn name<T>(&self, at: &Spanned<T>, text: &str) -> Result<Owned, Error> {
        let name = text.trim();
        let is_odd = |c: char| c.is_whitespace() || c.is_control() || "(),:;?=!".contains(c);
        if name.is_empty() || name.starts_with('-') || name.contains(is_odd) {
            let fault = if name.is_empty() {
                "a name is missing".to_owned()
            } else {
                format!("`{name}` is not a name")
            };
            let cause = format!("{fault}: write one word, such as `living-room`");
            return Err(self.source.error_at(self.line(at), cause));
        }
        Ok(Tree::from_word(self.line(at), name.to_owned()))
    }

    fn members(&self, names: &[Text], kind: &Text) -> Result<Vec<Owned>, Error> {
        let kind = self.name(kind, kind.as_ref())?;
        let names = names.iter().map(|name| self.name(name, name.as_ref()));
        names.chain([Ok(word(&kind, "-")), Ok(kind.clone())]).collect()
    }

    /// The name and the arguments of `at(box, hall)`, or of `at box hall`.
    fn split<T>(&self, at: &Spanned<T>, text: &str) -> Result<(Owned, Vec<Owned>), Error> {
        let words = text.split(|c: char| c.is_whitespace() || "(),".contains(c));
        let mut words = words.filter(|word| !word.is_empty());
        let name = self.name(at, words.next().unwrap_or_default())?;
        Ok((name, words.map(|word| self.name(at, word)).try_collect()?))
    }

    fn term(name: Owned, parameters: &[Owned]) -> Owned {
        let is_parameter = parameters.iter().any(|parameter| parameter.word() == name.word());
        if is_parameter { variable(&name) } else { name }
    }

    fn fact<T>(&self, at: &Spanned<T>, text: &str, parameters: &[Owned]) -> Result<Owned, Error> {
        let (name, mut terms) = self.split(at, text)?;
        let is_negated = name.word() == Some("not") && !terms.is_empty();
        let (line, name) = (name.line, if is_negated { terms.remove(0) } else { name });
        let terms = terms.into_iter().map(|term| Self::term(term, parameters));
        let fact = Tree::from_list(line, [name].into_iter().chain(terms).collect());
        Ok(if is_negated { call(line, "not", [fact]) } else { fact })
    }

    /// Facts, perhaps after `not`, and comparisons with `==` or `!=`.
    fn conditions(&self, texts: &[Text], parameters: &[Owned]) -> Result<Vec<Owned>, Error> {
        let condition = |at: &Text| {
            let Some((left, right)) = at.as_ref().split_once('=') else {
                return self.fact(at, at.as_ref(), parameters);
            };
            let sides = [left.trim_end_matches('!'), right.trim_start_matches('=')];
            let [first, second] =
                sides.map(|side| self.name(at, side).map(|name| Self::term(name, parameters)));
            let equal = call(self.line(at), "=", [first?, second?]);
            Ok(if left.ends_with('!') { call(equal.line, "not", [equal]) } else { equal })
        };
        texts.iter().map(condition).collect()
    }

    fn action(&self, name: &Text, action: &Action) -> Result<Vec<Owned>, Error> {
        let (name, line) = (self.name(name, name.as_ref())?, self.line(name));
        let (mut parameters, mut typed) = (Vec::new(), Vec::new());
        for at in &action.parameters {
            let (parameter, kind) = at.as_ref().split_once(':').unwrap_or((at.as_ref(), "object"));
            let parameter = self.name(at, parameter)?;
            typed.extend([variable(&parameter), word(&parameter, "-"), self.name(at, kind)?]);
            parameters.push(parameter);
        }
        let cost = match action.cost.as_ref().map(|cost| (cost, cost.as_ref())) {
            None => word(&name, "1"),
            Some((at, Value::String(text))) => self.fact(at, text, &parameters)?,
            Some((at, Value::Integer(number))) => {
                Tree::from_word(self.line(at), number.to_string())
            }
            Some((at, Value::Float(number))) => Tree::from_word(self.line(at), number.to_string()),
            Some((at, other)) => Tree::from_word(self.line(at), other.type_str().to_owned()),
        };
        let deletes = self.conditions(&action.deletes, &parameters)?;
        let effects = self.conditions(&action.adds, &parameters)?.into_iter();
        let effects = effects.chain(deletes.into_iter().map(|fact| call(fact.line, "not", [fact])));
        let cost = call(line, "increase", [call(line, "total-cost", []), cost]);
        Ok(vec![
            name,
            Tree::from_word(line, ":parameters"),
            Tree::from_list(line, typed),
            Tree::from_word(line, ":precondition"),
            call(line, "and", self.conditions(&action.requires, &parameters)?),
            Tree::from_word(line, ":effect"),
            call(line, "and", effects.chain([cost])),
        ])
    }
}
