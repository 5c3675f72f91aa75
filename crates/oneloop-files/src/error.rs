use std::path::Path;
use std::{fmt, io};

use crate::{Remedy, Setting, escape};

const LONGEST_EXCERPT: usize = 120;
const LONGEST_CAUSE: usize = 600;

/// What is wrong with a file, and where. It prints as `file:line: cause`, then the line itself.
/// If a setting would cure it, its [`source`](std::error::Error::source) is a [`Remedy`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    file: String,
    line: Option<usize>,
    excerpt: Option<String>,
    cause: String,
    remedy: Option<Remedy>,
}

/// The sort of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The system could not read or write the file.
    Io(io::ErrorKind),
    /// The content is wrong, or past a limit.
    Invalid,
    /// A stored file is cut short or altered.
    Damaged,
    /// A stored file is from a later release.
    Newer,
}

impl Error {
    /// A fault in the content of `file` as a whole. The name may be empty for text typed directly.
    pub fn new(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        let (file, cause) = (file.to_string(), shorten(&cause.to_string(), LONGEST_CAUSE));
        let kind = ErrorKind::Invalid;
        Self(Box::new(Details { kind, file, line: None, excerpt: None, cause, remedy: None }))
    }

    /// A failure to read or write `path`.
    pub fn io(path: &Path, error: &io::Error) -> Self {
        Self::new(path.display(), error).of_kind(ErrorKind::Io(error.kind()))
    }

    /// Adds the line's number, counted from one, and its text, which may be empty.
    #[must_use]
    pub fn at_line(mut self, line: usize, text: &str) -> Self {
        self.0.line = Some(line);
        self.0.excerpt =
            Some(shorten(text.trim(), LONGEST_EXCERPT)).filter(|excerpt| is_worth_showing(excerpt));
        self
    }

    /// Adds the settings of which any one would cure it.
    #[must_use]
    pub fn cured_by(mut self, settings: impl IntoIterator<Item = Setting>) -> Self {
        self.0.remedy = Some(Remedy::new(settings)).filter(|remedy| !remedy.settings().is_empty());
        self
    }

    /// The settings of which any one would cure it; there may be none.
    pub fn settings(&self) -> &[Setting] {
        self.0.remedy.as_ref().map_or(&[], Remedy::settings)
    }

    pub(crate) fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// The sort of fault.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line of the fault, counted from one.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

fn is_worth_showing(excerpt: &str) -> bool {
    let is_binary = excerpt.contains(|c: char| c.is_control() && !c.is_whitespace() && c != '\x1b');
    !excerpt.is_empty() && !is_binary
}

fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { file, line, excerpt, cause, .. } = &*self.0;
        if file.is_empty() {
            return f.write_str(&escape::terminal(cause));
        }
        write!(f, "{}", escape::terminal(file))?;
        if let Some(line) = line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}", escape::terminal(cause))?;
        match excerpt {
            Some(excerpt) => write!(f, "\n  | {}", escape::terminal(excerpt)),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.remedy.as_ref().map(|remedy| remedy as _)
    }
}
