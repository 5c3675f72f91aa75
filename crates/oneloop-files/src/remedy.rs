//! The settings that would cure an error, as values that each front end words in its own way.

use std::error::Error;
use std::fmt::{self, Display};

use serde::Serialize;

/// One way to answer a reader's question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Setting {
    /// Its name in the library, in snake case, such as `ignore_column`.
    pub name: &'static str,
    /// What to set it to.
    pub value: SettingValue,
    /// When to choose it, such as "if 1 is the wall". It may be empty.
    pub meaning: String,
}

/// What a [`Setting`] is set to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SettingValue {
    /// It is a switch, to be turned on.
    On,
    /// This very value.
    Exactly(String),
    /// A value that only the user knows, with a word for it such as `NAME`.
    Any(&'static str),
}

impl Setting {
    /// A switch to turn on.
    pub fn on(name: &'static str) -> Self {
        Self { name, value: SettingValue::On, meaning: String::new() }
    }

    /// A setting with the value that it needs.
    pub fn to(name: &'static str, value: impl Display) -> Self {
        Self { value: SettingValue::Exactly(value.to_string()), ..Self::on(name) }
    }

    /// A setting whose value the user supplies.
    pub fn any(name: &'static str, placeholder: &'static str) -> Self {
        Self { value: SettingValue::Any(placeholder), ..Self::on(name) }
    }

    /// Says when to choose it, in words that follow it in a sentence.
    #[must_use]
    pub fn meaning(self, meaning: impl Display) -> Self {
        Self { meaning: meaning.to_string(), ..self }
    }
}

/// Settings of which any one would cure an error. It is that error's [`source`](Error::source), so
/// a front end [finds](Self::of) it however the error has been wrapped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Remedy(Vec<Setting>);

impl Remedy {
    /// A choice among `settings`.
    pub fn new(settings: impl IntoIterator<Item = Setting>) -> Self {
        Self(settings.into_iter().collect())
    }

    /// The remedy among the sources of `error`.
    pub fn of<'a>(error: &'a (dyn Error + 'static)) -> Option<&'a Self> {
        std::iter::successors(Some(error), |&error| error.source())
            .find_map(<dyn Error>::downcast_ref)
    }

    /// The settings to choose from.
    pub fn settings(&self) -> &[Setting] {
        &self.0
    }

    /// The advice, "give this or that", with each setting as `spell` writes it.
    pub fn worded(&self, spell: impl Fn(&Setting) -> String) -> String {
        let word = |setting: &Setting| format!("{} {}", spell(setting), setting.meaning);
        let choices: Vec<_> = self.0.iter().map(word).collect();
        let choices: Vec<_> = choices.iter().map(|choice| choice.trim_end()).collect();
        let has_meanings = self.0.iter().any(|setting| !setting.meaning.is_empty());
        format!("give {}", choices.join(if has_meanings { ", or " } else { " or " }))
    }
}

impl Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crate::escape::terminal(&self.worded(
            |Setting { name, value, .. }| match value {
                SettingValue::On => format!("the setting `{name}`"),
                SettingValue::Exactly(value) => format!("the setting `{name}` = {value}"),
                SettingValue::Any(placeholder) => format!("the setting `{name}` = {placeholder}"),
            },
        )))
    }
}

impl Error for Remedy {}
