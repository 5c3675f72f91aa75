//! The grammar of a priority. Winnow's Pratt parser applies the precedence.

use winnow::ascii::{digit0, digit1, multispace0};
use winnow::combinator::{self, Infix, Prefix, alt, delimited, opt, preceded, separated_pair};
use winnow::error::{ContextError, ErrMode, FromExternalError};
use winnow::prelude::*;
use winnow::token::{any, one_of, take_while};

use super::term::{CONSTANTS, FUNCTIONS, FUNCTIONS_OF_TWO, Term, VARIABLES};

/// How tightly each kind of operator binds. As in algebra, `-x^2` is `-(x^2)`.
const WORD: i64 = 1;
const SUM: i64 = 3;
const PRODUCT: i64 = 5;
const SIGN: i64 = 7;
const POWER: i64 = 9;

type Failure = ErrMode<ContextError>;

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("{0}")]
    UnknownName(String),
    #[error("{0}")]
    Syntax(String),
}

pub(super) fn expression(text: &str) -> Result<Term, Fault> {
    whole.parse(text).map_err(|error| {
        let known = error.inner().cause().and_then(|cause| cause.downcast_ref::<Fault>());
        known.cloned().unwrap_or_else(|| Fault::Syntax(cause(text, error.offset())))
    })
}

fn cause(text: &str, offset: usize) -> String {
    let (read, rest) = text.split_at(offset);
    match rest.trim() {
        _ if text.is_empty() => "it is empty".to_owned(),
        _ if text.matches('(').count() > text.matches(')').count() => {
            "a `(` is not closed".to_owned()
        }
        "" => "it ends where a number or a name should follow".to_owned(),
        rest if read.is_empty() => format!("it cannot begin with `{rest}`"),
        rest => format!("`{rest}` cannot follow `{}`", read.trim()),
    }
}

fn whole(input: &mut &str) -> ModalResult<Term> {
    let sign = |input: &mut &str| {
        let minus = '-'.value(Prefix(SIGN, |_, term| Ok(Term::unary(|x| -x, term))));
        let plus = '+'.value(Prefix(SIGN, |_, term| Ok(term)));
        preceded(multispace0, alt((minus, plus))).parse_next(input)
    };
    combinator::expression(operand).prefix(sign).infix(operator).parse_next(input)
}

fn operator<'a>(input: &mut &'a str) -> ModalResult<Infix<&'a str, Term, Failure>> {
    macro_rules! infix {
        ($side:ident, $binding:expr, $function:expr) => {
            Some(Infix::$side($binding, |_, left, right| Ok(Term::binary($function, left, right))))
        };
    }
    let meaning = |symbol| match symbol {
        "+" => infix!(Left, SUM, |a, b| a + b),
        "-" => infix!(Left, SUM, |a, b| a - b),
        "*" => infix!(Left, PRODUCT, |a, b| a * b),
        "/" => infix!(Left, PRODUCT, |a, b| a / b),
        "^" => infix!(Right, POWER, f64::powf),
        "min" => infix!(Left, WORD, f64::min),
        "max" => infix!(Left, WORD, f64::max),
        "atan2" => infix!(Left, WORD, f64::atan2),
        _ => None,
    };
    alt((name, any.take())).verify_map(meaning).parse_next(input)
}

fn operand(input: &mut &str) -> ModalResult<Term> {
    let bracketed = preceded('(', combinator::cut_err((whole, ')'))).map(|(term, _)| term);
    let braced = delimited('{', named, '}');
    delimited(multispace0, alt((bracketed, braced, number, named)), multispace0).parse_next(input)
}

fn number(input: &mut &str) -> ModalResult<Term> {
    let digits = alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void()));
    let exponent = ('e', opt(one_of(['+', '-'])), digit1);
    (digits, opt(exponent)).take().parse_to().map(Term::Number).parse_next(input)
}

fn name<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    let rest = take_while(0.., |c: char| c.is_alphanumeric() || c == '_');
    (one_of(char::is_alphabetic), rest).take().parse_next(input)
}

/// A variable, a constant, or a function with its arguments.
fn named(input: &mut &str) -> ModalResult<Term> {
    let name = name(input)?;
    let refuse =
        |input: &&str, fault| ErrMode::Cut(ContextError::from_external_error(input, fault));
    let misused = |input: &&str, example| {
        refuse(input, Fault::Syntax(format!("`{name}` is written as in `{name}({example})`")))
    };
    if let Some(place) = VARIABLES.iter().position(|&variable| variable == name) {
        Ok(Term::Variable(place))
    } else if let Some(number) = look_up(&CONSTANTS, name) {
        Ok(Term::Number(number))
    } else if let Some(function) = look_up(FUNCTIONS, name) {
        let argument = opt(operand).parse_next(input)?.ok_or_else(|| misused(input, "cost"))?;
        Ok(Term::unary(function, argument))
    } else if let Some(function) = look_up(&FUNCTIONS_OF_TWO, name) {
        let pair = delimited((multispace0, '('), separated_pair(whole, ',', whole), ')');
        let (left, right) =
            opt(pair).parse_next(input)?.ok_or_else(|| misused(input, "cost, 9"))?;
        Ok(Term::binary(function, left, right))
    } else {
        Err(refuse(input, Fault::UnknownName(name.to_owned())))
    }
}

fn look_up<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
}
