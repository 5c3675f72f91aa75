use std::fmt::Display;
use std::num::NonZeroU32;
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::{Error, ErrorKind, read_bytes};

/// Text with a name, so that errors can point into it. It has no byte-order mark, and every line
/// ends in `\n` alone.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    /// Text from anywhere. Errors leave out the place if `name` is empty.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text: String = text.into();
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        Self { name: name.into(), text }
    }

    /// Reads a file of at most `most_bytes`, plain or gzipped: UTF-8, or UTF-16 with its mark.
    ///
    /// # Errors
    /// When the file cannot be read, is too large, or is in another encoding.
    pub fn read(path: &Path, most_bytes: u64) -> Result<Self, Error> {
        Self::from_bytes(&path.display().to_string(), &read_bytes(path, most_bytes)?)
    }

    /// As [`read`](Self::read), from the content of a file of this name.
    ///
    /// # Errors
    /// When the bytes are in another encoding.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let (source, is_malformed) = Self::decode(name, bytes);
        let is_bad = |c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER);
        if !is_malformed && !source.text.contains('\0') {
            return Ok(source);
        }
        let line = source.line_of(source.text.find(is_bad).unwrap_or(0));
        Err(source.error_at(line, "this is not UTF-8 text; save the file as UTF-8"))
    }

    /// As [`read`](Self::read), but what is not UTF-8 becomes U+FFFD: for formats whose comments
    /// may be in any encoding.
    ///
    /// # Errors
    /// When the file cannot be read or is too large.
    pub fn read_lossy(path: &Path, most_bytes: u64) -> Result<Self, Error> {
        Ok(Self::decode(&path.display().to_string(), &read_bytes(path, most_bytes)?).0)
    }

    fn decode(name: &str, bytes: &[u8]) -> (Self, bool) {
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        (Self::new(name, text), is_malformed)
    }

    /// The name that errors give.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each line with its number, counted from one.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        (1..).zip(self.text.lines())
    }

    /// Refuses more than `most` lines, or one of over 1 MiB, before a reader builds anything from them.
    ///
    /// # Errors
    /// When the text is past either limit.
    pub fn check_lines(&self, most: usize) -> Result<(), Error> {
        match self.lines().find(|&(line, text)| line > most || text.len() > 1 << 20) {
            Some((line, _)) if line > most => {
                Err(self.error(format!("this file has more than the limit of {most} lines")))
            }
            Some((line, text)) => {
                Err(self.error("this line is longer than the limit of 1 MiB").at_line(line, text))
            }
            None => Ok(()),
        }
    }

    /// The number of the line that holds the byte at `offset`.
    pub fn line_of(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    /// A fault in the text as a whole.
    pub fn error(&self, cause: impl Display) -> Error {
        Error::new(&self.name, cause)
    }

    /// A fault in one line. It looks the line up, so where many rows may be bad, use
    /// [`Error::at_line`] with the text at hand.
    pub fn error_at(&self, line: usize, cause: impl Display) -> Error {
        let text = self.text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        self.error(cause).at_line(line, text)
    }

    /// As [`toml`](Self::toml), for a format whose optional `version` runs from one to `newest`. That
    /// is checked first, before anything else in a later file can seem wrong.
    ///
    /// # Errors
    /// As [`toml`](Self::toml), and when the version is another.
    pub fn versioned_toml<T: DeserializeOwned>(&self, newest: u32) -> Result<T, Error> {
        #[derive(serde::Deserialize)]
        struct Versioned {
            version: Option<toml::Spanned<NonZeroU32>>,
        }
        match self.toml::<Versioned>()?.version.filter(|version| version.get_ref().get() > newest) {
            Some(version) => {
                let (line, version) = (self.line_of(version.span().start), version.get_ref());
                let cause = format!(
                    "this file is of format version {version}, from a newer oneloop; this one reads up to {newest}"
                );
                Err(self.error_at(line, cause).of_kind(ErrorKind::Newer))
            }
            None => self.toml(),
        }
    }

    /// Reads the text as TOML.
    ///
    /// # Errors
    /// When it is not TOML, or not of the shape of `T`.
    pub fn toml<T: DeserializeOwned>(&self) -> Result<T, Error> {
        toml::from_str(&self.text).map_err(|error| {
            let cause = error.message().replace('\n', "; ");
            match error.span() {
                Some(span) if span.end > 0 => self.error_at(self.line_of(span.start), cause),
                _ => self.error(cause),
            }
        })
    }
}
