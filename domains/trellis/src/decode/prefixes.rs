//! Decoding as a problem: a tree of prefixes, in which a step costs minus a token's score.

use oneloop::{PathOf, Problem};

use super::{Decoder, Hypothesis, Token};

pub(crate) struct Prefixes<'a, F> {
    decoder: &'a Decoder<F>,
    prompt: &'a [Token],
    most_tokens_a_step: usize,
}

/// A finished sequence goes on by steps that cost nothing, so it keeps its place in a beam only
/// while it beats the longer ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Prefix {
    tokens: Vec<Token>,
    /// The end token and the steps after it.
    ends: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Append {
    token: Token,
    cost: f64,
}

impl<'a, F: Fn(&[Token]) -> Vec<f64>> Prefixes<'a, F> {
    pub(super) fn new(decoder: &'a Decoder<F>, prompt: &'a [Token]) -> Self {
        Self { decoder, prompt, most_tokens_a_step: usize::MAX }
    }

    /// Only the `width` best tokens after each prefix: a beam of that width would drop the others.
    pub(super) fn best(self, width: usize) -> Self {
        Self { most_tokens_a_step: width, ..self }
    }

    pub(crate) fn hypothesis(&self, path: &PathOf<Self>) -> Hypothesis {
        let tokens = path.actions.iter().map(|append| append.token);
        let tokens: Vec<_> = tokens.take_while(|&token| token != self.decoder.end).collect();
        let is_finished = tokens.len() < path.actions.len();
        Hypothesis { tokens, log_probability: 0.0 - path.cost, is_finished }
    }

    fn scored(&self, prefix: &Prefix) -> Vec<Append> {
        let scores = (self.decoder.scorer)(&[self.prompt, &prefix.tokens].concat());
        let all = (0..).zip(scores).map(|(token, score)| Append { token, cost: 0.0 - score });
        let mut possible: Vec<_> = all.filter(|append| append.cost != f64::INFINITY).collect();
        if possible.len() > self.most_tokens_a_step {
            // A NaN is kept, for the loop to report.
            let key = |a: &Append| (!a.cost.is_nan(), oneloop::Cost::ordinal(a.cost), a.token);
            possible.select_nth_unstable_by_key(self.most_tokens_a_step, key);
            possible.truncate(self.most_tokens_a_step);
        }
        possible
    }
}

impl<F: Fn(&[Token]) -> Vec<f64>> Problem for Prefixes<'_, F> {
    type State = Prefix;
    type Action = Append;
    type Cost = f64;

    fn is_goal(&self, prefix: &Prefix) -> bool {
        prefix.tokens.len() + prefix.ends == self.decoder.max_tokens
    }

    fn next_actions(&self, prefix: &Prefix) -> impl Iterator<Item = Append> {
        let actions = match prefix.ends {
            _ if self.is_goal(prefix) => Vec::new(),
            0 => self.scored(prefix),
            _ => vec![Append { token: self.decoder.end, cost: 0.0 }],
        };
        actions.into_iter()
    }

    fn apply_action(&self, prefix: &Prefix, append: &Append) -> Prefix {
        if append.token == self.decoder.end {
            Prefix { tokens: prefix.tokens.clone(), ends: prefix.ends + 1 }
        } else {
            Prefix { tokens: [&prefix.tokens[..], &[append.token]].concat(), ends: 0 }
        }
    }

    fn step_cost(&self, _: &Prefix, append: &Append) -> f64 {
        append.cost
    }
}
