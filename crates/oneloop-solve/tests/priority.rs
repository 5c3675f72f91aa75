//! Priority expressions against the same arithmetic in Rust.

use oneloop::strategy::Candidate;
use oneloop_solve::Priority;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const VARIABLES: [(&str, f64); 4] =
    [("cost", 3.5), ("estimate", 7.0), ("steps", 2.0), ("order", 11.0)];

fn value(text: &str) -> f64 {
    let mut node = Candidate::default();
    (node.cost, node.estimate, node.steps, node.order) = (7.0, 14.0, 2, 11);
    text.parse::<Priority>().unwrap_or_else(|error| panic!("{text}: {error}")).of(&node, 2.0)
}

/// An expression with no bracket that algebra does not need, its value, and how tightly it binds.
fn random(rng: &mut ChaCha8Rng, depth: u32) -> (String, f64, u8) {
    let side = |rng: &mut ChaCha8Rng, least: u8| match random(rng, depth - 1) {
        (text, value, binding) if binding < least => (format!("({text})"), value),
        (text, value, _) => (text, value),
    };
    let space = *["", " "].choose(rng).unwrap();
    let infix =
        |rng: &mut ChaCha8Rng, symbol, [left, right, own]: [u8; 3], apply: fn(f64, f64) -> f64| {
            let (left, right) = (side(rng, left), side(rng, right));
            (format!("{}{space}{symbol}{space}{}", left.0, right.0), apply(left.1, right.1), own)
        };
    match rng.random_range(0..if depth == 0 { 2 } else { 10 }) {
        0 => VARIABLES.choose(rng).map(|&(name, value)| (name.to_owned(), value, 5)).unwrap(),
        1 => ["2", "0.5", "1e3", "3.", "2.5e-1"]
            .choose(rng)
            .map(|n| ((*n).to_owned(), n.parse().unwrap(), 5))
            .unwrap(),
        2 => infix(rng, "+", [1, 2, 1], |a, b| a + b),
        3 => infix(rng, "-", [1, 2, 1], |a, b| a - b),
        4 => infix(rng, "*", [2, 3, 2], |a, b| a * b),
        5 => infix(rng, "/", [2, 3, 2], |a, b| a / b),
        6 => infix(rng, "^", [5, 3, 4], f64::powf),
        7 => {
            let (text, value) = side(rng, 3);
            (format!("-{text}"), -value, 3)
        }
        8 => {
            let (text, value) = side(rng, 0);
            (format!("sqrt({text})"), value.sqrt(), 5)
        }
        _ => {
            let (left, right) = (side(rng, 0), side(rng, 0));
            (format!("max({},{space}{})", left.0, right.0), left.1.max(right.1), 5)
        }
    }
}

#[test]
fn random_expressions_have_their_algebraic_value() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for _ in 0..20_000 {
        let (text, wanted, _) = random(rng, 4);
        if text.len() <= 200 {
            let got = value(&text);
            assert!(
                got.to_bits() == wanted.to_bits() || (got.is_nan() && wanted.is_nan()),
                "{text}: {got}, not {wanted}"
            );
        }
    }
}

#[test]
fn every_spelling_is_understood() {
    for (text, wanted) in [
        ("sqrt(estimate*2*2)", 28.0_f64.sqrt()),
        ("-(cost+1+2)", -6.5),
        ("-estimate^2", -49.0),
        ("2^3^2", 512.0),
        ("COST + Estimate", 10.5),
        ("cost max estimate - 1", 6.0),
        ("floor cost + 1", 4.0),
        ("{cost} * ln(e)", 3.5),
        ("cos(π)", -1.0),
    ] {
        assert!((value(text) - wanted).abs() < 1e-12, "{text}");
    }
}

#[test]
fn errors_name_the_cause() {
    for (text, cause) in [
        ("", "it is empty"),
        ("cost +", "it ends where a number or a name should follow"),
        ("(cost + 1", "a `(` is not closed"),
        ("cost + 1)", "`)` cannot follow `cost + 1`"),
        ("2 cost", "`cost` cannot follow `2`"),
        ("* cost", "it cannot begin with `* cost`"),
        ("min(cost)", "`min` is written as in `min(cost, 9)`"),
        ("1 + sqr(cost)", "did you mean `sqrt`?"),
        ("(1 + cots)", "did you mean `cost`?"),
    ] {
        let error = text.parse::<Priority>().unwrap_err().to_string();
        assert!(error.ends_with(cause), "{text}: {error}");
    }
    assert!("(".repeat(200).parse::<Priority>().is_err());
}
