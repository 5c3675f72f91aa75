//! The DOT parser knows less than Graphviz does: no accents or leading zeros in bare names, no
//! braces without `subgraph`, no line numbers and no limit on depth. So each name is put aside
//! with its line, and the parser sees `_0`, `_1` and so on in their place.

use std::fmt::Write;

use graphviz_rust::dot_structures::Id;
use oneloop_files::{Error, Source};

/// The parser's time on a faulty file doubles with each level.
const MAX_DEPTH: usize = 8;
const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

pub(super) struct Words {
    /// The file with stand-ins for its names, line for line.
    pub(super) plain: String,
    names: Vec<(String, usize)>,
}

impl Words {
    pub(super) fn new(source: &Source) -> Result<Self, Error> {
        let mut words = Self { plain: String::new(), names: Vec::new() };
        let (mut rest, mut line, mut depth) = (source.text(), 1, 0_usize);
        let mut brace_is_announced = false;
        while let Some(first) = rest.chars().next() {
            let length = token_length(rest, first);
            let unclosed =
                || source.error_at(line, format!("what `{first}` opens is never closed"));
            let (token, after) = rest.split_at(length.ok_or_else(unclosed)?);
            let keyword = KEYWORDS.into_iter().find(|word| word.eq_ignore_ascii_case(token));
            match (first, keyword) {
                (_, Some(keyword)) => {
                    brace_is_announced = keyword.ends_with("graph");
                    words.plain.extend([" ", keyword, " "]);
                }
                ('{', _) if depth == MAX_DEPTH => {
                    return Err(
                        source.error_at(line, format!("braces nest more than {MAX_DEPTH} deep"))
                    );
                }
                ('{', _) => {
                    words.plain.push_str(if brace_is_announced { "{" } else { " subgraph {" });
                    (depth, brace_is_announced) = (depth + 1, false);
                }
                ('"' | '<', _) => {
                    let name = token[1..token.len() - 1].replace("\\\n", "").replace("\\\"", "\"");
                    words.put_aside(name, line);
                }
                ('#' | '/', _) if token != "/" => {}
                _ if first.is_whitespace() => {}
                _ if token.ends_with(is_in_name) => words.put_aside(token.to_owned(), line),
                _ => {
                    (depth, brace_is_announced) =
                        (depth.saturating_sub((first == '}').into()), false);
                    words.plain.push_str(token);
                }
            }
            words.plain.extend(token.matches('\n').inspect(|_| line += 1));
            rest = after;
        }
        Ok(words)
    }

    fn put_aside(&mut self, name: String, line: usize) {
        let _ = write!(self.plain, " _{} ", self.names.len());
        self.names.push((name, line));
    }

    /// The name that `id` stands in for, and its line.
    pub(super) fn get(&self, id: &Id) -> (&str, usize) {
        let Id::Plain(stand_in) = id else { return ("", 1) };
        let name =
            stand_in.strip_prefix('_').and_then(|n| self.names.get(n.parse::<usize>().ok()?));
        name.map_or(("", 1), |(name, line)| (name, *line))
    }
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '.' || !(c.is_ascii() || c.is_whitespace())
}

/// The length of the token that `text` begins with; `None` if it has no end.
fn token_length(text: &str, first: char) -> Option<usize> {
    let until = |is_end: &dyn Fn(char) -> bool| {
        let mut later = text.char_indices().skip(1);
        later.find(|&(_, c)| is_end(c)).map_or(text.len(), |(at, _)| at)
    };
    let (mut is_escaped, mut depth) = (false, 0);
    Some(match first {
        _ if text.starts_with("/*") => text[2..].find("*/")? + 4,
        _ if text.starts_with("//") || first == '#' => until(&|c| c == '\n'),
        _ if text.starts_with("--") || text.starts_with("->") => 2,
        '"' => {
            2 + text[1..].find(|c| {
                let is_end = c == '"' && !is_escaped;
                is_escaped = c == '\\' && !is_escaped;
                is_end
            })?
        }
        '<' => {
            1 + text.find(|c| {
                depth += i64::from(c == '<') - i64::from(c == '>');
                depth == 0
            })?
        }
        _ if first == '-' || is_in_name(first) => until(&|c| !is_in_name(c)),
        _ => first.len_utf8(),
    })
}
