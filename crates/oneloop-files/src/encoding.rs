use std::borrow::Cow;
use std::str::FromStr;

use crate::Error;

/// How text is stored in bytes. It parses from any label that browsers know, such as `windows-1252`,
/// `latin1` or `shift_jis`. A byte-order mark overrides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl Encoding {
    /// The encoding with this Windows or DOS code page, such as 1251 or 932.
    pub fn of_code_page(number: u16) -> Option<Self> {
        codepage::to_encoding_no_replacement(number).map(Self)
    }

    /// A piece of text from within a binary file; `None` if it is not in this encoding.
    pub fn decode(self, bytes: &[u8]) -> Option<Cow<'_, str>> {
        self.0.decode_without_bom_handling_and_without_replacement(bytes)
    }
}

/// UTF-8.
impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(
            || {
                let examples = "utf-8, windows-1252, windows-1251, iso-8859-2, shift_jis or gbk";
                Error::new(
                    "",
                    format!("there is no encoding `{label}`; give one such as {examples}"),
                )
            },
        )
    }
}
