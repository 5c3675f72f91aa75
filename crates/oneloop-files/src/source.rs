use std::fmt::Display;
use std::num::NonZeroU32;
#[cfg(feature = "plain-files")]
use std::path::Path;

use serde::de::DeserializeOwned;

#[cfg(feature = "plain-files")]
use crate::Input;
use crate::{Encoding, Error, ErrorKind, Setting, binary_format};

/// Text with a name, so that errors can point into it. It has no byte-order mark, and every line
/// ends in `\n` alone.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
    /// Of a part, the lines of the whole above it.
    lines_before: usize,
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
        Self { name: name.into(), text, lines_before: 0 }
    }

    /// Reads a file or a stream of at most `most_bytes`: see [`Input`] and
    /// [`from_bytes`](Self::from_bytes).
    ///
    /// # Errors
    /// When the file cannot be read, is too large, or is in another encoding.
    #[cfg(feature = "plain-files")]
    pub fn read(path: &Path, most_bytes: u64) -> Result<Self, Error> {
        let input = Input::within(path, most_bytes)?;
        Self::from_bytes(&input.name(), &input.bytes(most_bytes)?)
    }

    /// As [`read`](Self::read), for a program whose user can name the encoding.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    #[cfg(feature = "plain-files")]
    pub fn read_as(path: &Path, most_bytes: u64, encoding: Encoding) -> Result<Self, Error> {
        let input = Input::within(path, most_bytes)?;
        Self::from_bytes_as(&input.name(), &input.bytes(most_bytes)?, encoding)
    }

    /// The content of a file of this name: UTF-8, UTF-16 with its mark, or under a name in `.xlsx`
    /// a workbook, whose sheet becomes a table. `book.xlsx#Roads` picks one sheet of several.
    ///
    /// # Errors
    /// When the bytes are in another encoding, or are not text.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Self::strictly(name, bytes, Encoding::default(), None)
    }

    /// As [`from_bytes`](Self::from_bytes), for a program whose user can name the encoding.
    ///
    /// # Errors
    /// As [`from_bytes`](Self::from_bytes).
    pub fn from_bytes_as(name: &str, bytes: &[u8], encoding: Encoding) -> Result<Self, Error> {
        let setting =
            Setting::any("encoding", "NAME").meaning("to read it as it is, such as windows-1252");
        Self::strictly(name, bytes, encoding, Some(setting))
    }

    fn strictly(
        name: &str,
        bytes: &[u8],
        encoding: Encoding,
        setting: Option<Setting>,
    ) -> Result<Self, Error> {
        #[cfg(feature = "xlsx")]
        if crate::extension(name.as_ref()) == "xlsx" {
            let sheet = crate::names::workbook_and_sheet(name).map(|(_, sheet)| sheet);
            let text =
                crate::workbook::text(bytes, sheet).map_err(|cause| Error::new(name, cause))?;
            return Ok(Self::new(name, text));
        }
        let (source, is_malformed) = Self::decode(name, bytes, encoding)?;
        let cause = || format!("this is not {} text; save the file as UTF-8", encoding.0.name());
        if source.text.contains('\0') {
            return Err(source.error(cause()).cured_by(setting));
        }
        match is_malformed.then(|| source.text.find(char::REPLACEMENT_CHARACTER)).flatten() {
            Some(offset) => Err(source.error_at(source.line_of(offset), cause()).cured_by(setting)),
            None => Ok(source),
        }
    }

    /// As [`read`](Self::read), but what is not UTF-8 becomes U+FFFD: for formats whose comments
    /// may be in any encoding.
    ///
    /// # Errors
    /// When the file cannot be read, is too large or is not text.
    #[cfg(feature = "plain-files")]
    pub fn read_lossy(path: &Path, most_bytes: u64) -> Result<Self, Error> {
        let input = Input::within(path, most_bytes)?;
        Self::from_bytes_lossy(&input.name(), &input.bytes(most_bytes)?)
    }

    /// As [`from_bytes`](Self::from_bytes), but what is not UTF-8 becomes U+FFFD.
    ///
    /// # Errors
    /// When the bytes are of a well-known binary format.
    pub fn from_bytes_lossy(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self::decode(name, bytes, Encoding::default())?.0)
    }

    fn decode(name: &str, bytes: &[u8], encoding: Encoding) -> Result<(Self, bool), Error> {
        if let Some(cause) = binary_format(bytes) {
            return Err(Error::new(name, cause));
        }
        let (text, _, is_malformed) = encoding.0.decode(bytes);
        Ok((Self::new(name, text), is_malformed))
    }

    /// The name that errors give.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The parts between lines that hold only `separator`, but for empty ones. An error in a part has the
    /// number that its line has in the whole.
    pub fn parts<'s>(&'s self, separator: &'s str) -> impl Iterator<Item = Self> + use<'s> {
        let (mut lines, mut before) = (self.text.lines().peekable(), 0);
        let next = move || {
            lines.peek()?;
            let own: Vec<_> = lines.by_ref().take_while(|line| line.trim() != separator).collect();
            let part = Self {
                lines_before: self.lines_before + before,
                ..Self::new(&self.name, own.join("\n"))
            };
            before += own.len() + 1;
            Some(part)
        };
        std::iter::from_fn(next).filter(|part| !part.text.trim().is_empty())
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
        self.error(cause).at_line(self.lines_before + line, text)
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
