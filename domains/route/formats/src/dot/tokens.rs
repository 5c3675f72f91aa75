//! DOT's words and marks, one at a time.

use std::borrow::Cow;

use oneloop_files::{Error, Source};
use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, not, opt, preceded, repeat};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, one_of, take_till, take_until, take_while};

type Parsed<T> = Result<T, EmptyError>;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'s> {
    Name(Cow<'s, str>),
    /// A keyword in lower case, or punctuation.
    Mark(&'s str),
    End,
}

pub(super) struct Tokens<'s> {
    source: &'s Source,
    /// The token that is not taken yet, its line, and the text from it on and after it.
    pub(super) next: Token<'s>,
    pub(super) line: usize,
    from_next: &'s str,
    rest: &'s str,
}

impl<'s> Tokens<'s> {
    pub(super) fn new(source: &'s Source) -> Result<Self, Error> {
        let text = source.text();
        let mut tokens = Self { source, next: Token::End, line: 1, from_next: text, rest: text };
        tokens.advance()?;
        Ok(tokens)
    }

    fn advance(&mut self) -> Result<Token<'s>, Error> {
        let _ = blanks(&mut self.rest);
        let passed = &self.from_next[..self.from_next.len() - self.rest.len()];
        self.line += passed.matches('\n').count();
        self.from_next = self.rest;
        let next = match self.rest.chars().next() {
            None => Token::End,
            Some(first) => token(&mut self.rest).map_err(|EmptyError| match first {
                '"' | '<' | '/' => self.error(format!("what `{first}` opens is never closed")),
                _ => self.error(format!("this is not valid DOT: `{first}` belongs within quotes")),
            })?,
        };
        Ok(std::mem::replace(&mut self.next, next))
    }

    pub(super) fn is_at(&self, mark: &str) -> bool {
        self.next == Token::Mark(mark)
    }

    /// Takes the next token if it is this one.
    pub(super) fn take(&mut self, mark: &str) -> Result<bool, Error> {
        Ok(self.is_at(mark) && self.advance().map(|_| true)?)
    }

    pub(super) fn require(&mut self, mark: &str) -> Result<(), Error> {
        if self.take(mark)? { Ok(()) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    pub(super) fn take_name(&mut self) -> Result<Option<Cow<'s, str>>, Error> {
        let Token::Name(name) = &mut self.next else { return Ok(None) };
        let name = std::mem::take(name);
        self.advance().map(|_| Some(name))
    }

    pub(super) fn require_name(&mut self) -> Result<Cow<'s, str>, Error> {
        self.take_name()?.ok_or_else(|| self.expected("a name"))
    }

    pub(super) fn expected(&self, wanted: &str) -> Error {
        let found = match &self.next {
            Token::Name(name) => format!("`{name}`"),
            Token::Mark(mark) => format!("`{mark}`"),
            Token::End => "the end of the file".to_owned(),
        };
        self.error(format!("this is not valid DOT: {wanted} should come before {found}"))
    }

    pub(super) fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.source.error_at(self.line, cause)
    }
}

/// White space and comments.
fn blanks(input: &mut &str) -> Parsed<()> {
    let spaces = take_while(1.., char::is_whitespace).void();
    let to_line_end = (alt(("//", "#")), take_till(0.., '\n')).void();
    let enclosed = ("/*", take_until(0.., "*/"), "*/").void();
    repeat(0.., alt((spaces, to_line_end, enclosed))).parse_next(input)
}

fn token<'s>(input: &mut &'s str) -> Parsed<Token<'s>> {
    let mark = alt(("->", "--", one_of(['{', '}', '[', ']', '=', ';', ',', ':']).take()));
    let enclosed = alt((joined_strings, html.map(Cow::from)));
    alt((mark.map(Token::Mark), enclosed.map(Token::Name), bare_word)).parse_next(input)
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '.' || !(c.is_ascii() || c.is_whitespace())
}

fn bare_word<'s>(input: &mut &'s str) -> Parsed<Token<'s>> {
    let digits = take_while(1.., ('0'..='9', '.'));
    let exponent = (one_of(['e', 'E']), opt(one_of(['-', '+'])), digit1);
    let number = (opt('-'), digits, opt(exponent), not(one_of(is_in_name))).take();
    let word = alt((number, take_while(1.., is_in_name))).parse_next(input)?;
    let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word));
    Ok(keyword.map_or(Token::Name(word.into()), Token::Mark))
}

/// `"one" + "other"`.
fn joined_strings<'s>(input: &mut &'s str) -> Parsed<Cow<'s, str>> {
    let mut text = string(input)?;
    while let Some(more) = opt(preceded((blanks, '+', blanks), string)).parse_next(input)? {
        text.to_mut().push_str(&more);
    }
    Ok(text)
}

fn string<'s>(input: &mut &'s str) -> Parsed<Cow<'s, str>> {
    let part = alt((take_till(1.., ['"', '\\']).void(), ('\\', any).void()));
    let parts = repeat::<_, _, (), _, _>(0.., part).take();
    let text: &str = delimited('"', parts, '"').parse_next(input)?;
    if !text.contains('\\') {
        return Ok(text.into());
    }
    Ok(text.replace("\\\n", "").replace("\\\"", "\"").into())
}

/// What stands between `<` and its own `>`.
fn html<'s>(input: &mut &'s str) -> Parsed<&'s str> {
    let (text, mut depth) = (input.strip_prefix('<').ok_or(EmptyError)?, 1_i64);
    let end = text.find(|c| {
        depth += i64::from(c == '<') - i64::from(c == '>');
        depth == 0
    });
    let (inside, rest) = text.split_at(end.ok_or(EmptyError)?);
    *input = &rest[1..];
    Ok(inside)
}
