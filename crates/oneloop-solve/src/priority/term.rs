//! An expression as a tree. Nothing is folded or reordered, so it means what it says.

use std::f64::consts::{E, PI, TAU};

type Unary = fn(f64) -> f64;
pub(super) type Binary = fn(f64, f64) -> f64;

pub(super) const VARIABLES: [&str; 4] = ["cost", "estimate", "steps", "order"];
pub(super) const CONSTANTS: [(&str, f64); 5] =
    [("e", E), ("pi", PI), ("π", PI), ("tau", TAU), ("τ", TAU)];
pub(super) const FUNCTIONS_OF_TWO: [(&str, Binary); 3] =
    [("min", f64::min), ("max", f64::max), ("atan2", f64::atan2)];

macro_rules! by_name {
    ($($name:ident)*) => { &[("log", f64::ln), $((stringify!($name), f64::$name)),*] };
}

pub(super) const FUNCTIONS: &[(&str, Unary)] = by_name!(
    abs signum floor round ceil trunc fract sqrt cbrt exp ln log2 log10
    sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh
);

#[derive(Clone, Debug)]
pub(super) enum Term {
    Number(f64),
    /// A place in [`VARIABLES`].
    Variable(usize),
    Unary(Unary, Box<Self>),
    Binary(Binary, Box<[Self; 2]>),
}

impl Term {
    pub(super) fn unary(function: Unary, argument: Self) -> Self {
        Self::Unary(function, Box::new(argument))
    }

    pub(super) fn binary(function: Binary, left: Self, right: Self) -> Self {
        Self::Binary(function, Box::new([left, right]))
    }

    pub(super) fn value(&self, variables: &[f64; 4]) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Variable(place) => variables[*place],
            Self::Unary(function, argument) => function(argument.value(variables)),
            Self::Binary(function, sides) => {
                function(sides[0].value(variables), sides[1].value(variables))
            }
        }
    }
}
