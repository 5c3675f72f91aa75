//! Text into nested lists of lower-case words.

use std::borrow::Cow;

use oneloop_files::{Setting, Source};

use crate::MAX_NESTING;
use crate::oneloop_files::Error;

#[derive(Clone, Debug)]
pub(crate) struct Tree<'a> {
    pub(crate) line: usize,
    content: Content<'a>,
}

#[derive(Clone, Debug)]
enum Content<'a> {
    Word(Cow<'a, str>),
    List(Vec<Tree<'a>>),
}

impl<'a> Tree<'a> {
    pub(crate) fn from_word(line: usize, word: impl Into<Cow<'a, str>>) -> Self {
        let word = word.into();
        let is_lower = word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
        Self {
            line,
            content: Content::Word(if is_lower { word } else { word.to_lowercase().into() }),
        }
    }

    pub(crate) fn from_list(line: usize, items: Vec<Self>) -> Self {
        Self { line, content: Content::List(items) }
    }

    pub(crate) fn from_call(
        line: usize,
        head: &'a str,
        parts: impl IntoIterator<Item = Self>,
    ) -> Self {
        Self::from_list(line, [Self::from_word(line, head)].into_iter().chain(parts).collect())
    }

    /// The word with a `?` before it.
    pub(crate) fn variable(&self) -> Tree<'static> {
        Tree::from_word(self.line, format!("?{}", self.word().unwrap_or_default()))
    }

    /// The word, as a variable if it is one of `parameters`.
    pub(crate) fn or_variable(self, parameters: &[Tree]) -> Self {
        let is_parameter = parameters.iter().any(|parameter| parameter.word() == self.word());
        if is_parameter { self.variable() } else { self }
    }

    pub(crate) fn word(&self) -> Option<&str> {
        match &self.content {
            Content::Word(word) => Some(word),
            Content::List(_) => None,
        }
    }

    pub(crate) fn list(&self) -> Option<&[Self]> {
        match &self.content {
            Content::Word(_) => None,
            Content::List(items) => Some(items),
        }
    }

    /// A function with no arguments may be written with no brackets.
    pub(crate) fn bracketed(&self) -> Cow<'_, Self> {
        match self.word() {
            Some(_) => Cow::Owned(Self::from_list(self.line, vec![self.clone()])),
            None => Cow::Borrowed(self),
        }
    }

    /// The first word of a list, and the rest.
    pub(crate) fn call(&self) -> Option<(&str, &[Self])> {
        let (first, rest) = self.list()?.split_first()?;
        Some((first.word()?, rest))
    }

    /// Whether two lists say the same.
    pub(crate) fn are_alike(left: &[Self], right: &[Self]) -> bool {
        let is_alike = |(a, b): (&Self, &Self)| match a.list().zip(b.list()) {
            Some((a, b)) => Self::are_alike(a, b),
            None => a.word() == b.word(),
        };
        left.len() == right.len() && left.iter().zip(right).all(is_alike)
    }

    /// Enough to find the tree by, for a message.
    pub(crate) fn sketch(&self) -> String {
        match (self.word(), self.call()) {
            (Some(word), _) => format!("`{word}`"),
            (_, Some((word, _))) => format!("`({word} …)`"),
            _ => "a list".to_owned(),
        }
    }
}

/// Blanks, and the invisible marks that editors and web pages leave.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{1a}' | '\u{200b}' | '\u{feff}')
}

/// Everything at the top level of `source`.
pub(crate) fn parse(source: &Source) -> Result<Vec<Tree<'_>>, Error> {
    let mut items = Vec::new();
    // Where each open list starts: in the text and in `items`.
    let mut open: Vec<(usize, usize)> = Vec::new();
    for (line, text) in source.lines() {
        let mut rest = text.trim_start_matches(is_blank);
        while let Some(first) = rest.chars().next() {
            let mut length = first.len_utf8();
            match first {
                ';' => break,
                '(' if open.len() == MAX_NESTING => {
                    let cause = format!("brackets nest deeper than the limit of {MAX_NESTING}");
                    return Err(source.error_at(line, cause));
                }
                '(' => open.push((line, items.len())),
                ')' => {
                    let stray = || source.error_at(line, "this `)` closes nothing");
                    let (line, start) = open.pop().ok_or_else(stray)?;
                    let list = items.drain(start..).collect();
                    items.push(Tree::from_list(line, list));
                }
                '\0' => return Err(source.error_at(line, "this is not text; save it as UTF-8")),
                _ => {
                    let ends = |c| is_blank(c) || matches!(c, '(' | ')' | ';' | '?' | '\0');
                    length += rest[length..].find(ends).unwrap_or(rest.len() - length);
                    // Word processors turn the hyphen before a type into a dash.
                    let word = &rest[..length];
                    // Two names that have lost their letters would be taken for one.
                    if word.contains(char::REPLACEMENT_CHARACTER) {
                        let setting =
                            Setting::any("encoding", "NAME").meaning("such as windows-1252");
                        let cause = "a name here is not UTF-8 text; save the file as UTF-8";
                        return Err(source.error_at(line, cause).cured_by([setting]));
                    }
                    let is_dash = matches!(word, "\u{2013}" | "\u{2014}" | "\u{2212}");
                    items.push(Tree::from_word(line, if is_dash { "-" } else { word }));
                }
            }
            rest = rest[length..].trim_start_matches(is_blank);
        }
    }
    match open.last() {
        Some(&(line, _)) => Err(source.error_at(line, "a `(` on this line is never closed")),
        None => Ok(items),
    }
}
