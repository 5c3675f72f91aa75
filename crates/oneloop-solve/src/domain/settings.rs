//! What a user says beside the text of an instance.

use std::collections::BTreeMap;
use std::str::FromStr;

use oneloop_files::Error;

/// A setting that a domain takes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Parameter {
    /// In small letters, with `_` between words.
    pub name: &'static str,
    /// What its value is, such as `N`; `None` for a switch.
    pub value: Option<&'static str>,
    /// One line that says what it does.
    pub help: &'static str,
}

impl Parameter {
    /// One that has a value.
    pub const fn new(name: &'static str, value: &'static str, help: &'static str) -> Self {
        Self { name, value: Some(value), help }
    }

    /// One that is on or off.
    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        Self { name, value: None, help }
    }
}

/// The values that were given for a domain's [`Parameter`]s.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    values: BTreeMap<&'static str, String>,
    /// Whether states will only be counted, so that the text need name no goal.
    pub needs_no_goal: bool,
}

impl Settings {
    /// Gives one a value. Any value turns a switch on.
    pub fn set(&mut self, name: &'static str, value: impl Into<String>) {
        self.values.insert(name, value.into());
    }

    /// The value as it was typed.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }

    /// Whether a switch is on.
    pub fn is_on(&self, name: &str) -> bool {
        self.values.contains_key(name)
    }

    /// The value as a `T`, which `kind` describes, as in "a whole number".
    ///
    /// # Errors
    /// When it is none.
    pub fn parsed<T: FromStr>(&self, name: &str, kind: &str) -> Result<Option<T>, Error> {
        self.read(name, kind, |text| text.parse().ok())
    }

    /// What the value names among `choices`, in any letter case, with or without `-` and `_`.
    ///
    /// # Errors
    /// When it names none.
    pub fn one_of<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, Error> {
        let plain = |text: &str| text.replace(['-', '_'], "").to_lowercase();
        let known: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        let find = |text: &str| Some(choices.iter().find(|it| plain(it.0) == plain(text))?.1);
        self.read(name, &format!("one of {}", known.join(", ")), find)
    }

    fn read<T>(
        &self,
        name: &str,
        kind: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let wrong = |text| Error::new("", format!("`{name}` is {kind}, and not `{text}`"));
        self.text(name).map(|text| parse(text.trim()).ok_or_else(|| wrong(text))).transpose()
    }
}
