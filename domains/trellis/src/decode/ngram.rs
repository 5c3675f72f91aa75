//! A small language model, as a scorer to try the decoder on.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::Token;
use crate::error::Error;

const LONGEST_CONTEXT: usize = 4;

/// Counts of the words that follow other words, with Witten-Bell smoothing.
#[derive(Clone, Debug)]
pub struct Ngram {
    context: usize,
    /// By token. The end of a sentence is the empty word.
    words: IndexSet<String>,
    followers: HashMap<Vec<Token>, HashMap<Token, u32>>,
}

impl Ngram {
    /// The token that ends a sentence.
    pub const END: Token = 0;

    /// Learns from one sentence a line, in lower case. Each word is predicted from the `order - 1`
    /// before it; `order` is held within 1 and 5.
    pub fn train(text: &str, order: usize) -> Self {
        let context = order.saturating_sub(1).min(LONGEST_CONTEXT);
        let mut model = Self { context, words: [String::new()].into(), followers: HashMap::new() };
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            let mut tokens = vec![Self::END; context];
            for word in line.split_whitespace() {
                tokens.push(model.words.insert_full(word.to_lowercase()).0 as Token);
            }
            tokens.push(Self::END);
            for window in tokens.windows(context + 1) {
                for from in 0..=context {
                    let counts = model.followers.entry(window[from..context].to_vec()).or_default();
                    *counts.entry(window[context]).or_default() += 1;
                }
            }
        }
        model
    }

    /// The tokens of the words in `text`.
    ///
    /// # Errors
    /// When the model has not seen a word.
    pub fn tokens(&self, text: &str) -> Result<Vec<Token>, Error> {
        let token = |word: &str| match self.words.get_index_of(&word.to_lowercase()) {
            Some(token) => Ok(token as Token),
            None => Err(Error::unknown("word", word, &self.words)),
        };
        text.split_whitespace().map(token).collect()
    }

    /// The words of `tokens`, with spaces between them.
    pub fn text(&self, tokens: &[Token]) -> String {
        let words = tokens.iter().filter_map(|&token| self.words.get_index(token as usize));
        words.map(String::as_str).collect::<Vec<_>>().join(" ")
    }

    /// The log-probability of each token after `prefix`, the start of a sentence.
    pub fn log_probabilities(&self, prefix: &[Token]) -> Vec<f64> {
        let padded = [&vec![Self::END; self.context], prefix].concat();
        let mut probabilities = vec![1.0 / self.words.len() as f64; self.words.len()];
        let contexts = (0..=self.context).map(|length| &padded[padded.len() - length..]);
        for counts in contexts.map_while(|context| self.followers.get(context)) {
            // The shorter context keeps a share for each different word that the longer has seen.
            let kinds = counts.len() as f64;
            let total = kinds + f64::from(counts.values().sum::<u32>());
            for probability in &mut probabilities {
                *probability *= kinds / total;
            }
            for (&token, &count) in counts {
                probabilities[token as usize] += f64::from(count) / total;
            }
        }
        probabilities.into_iter().map(|probability| probability.ln().min(0.0)).collect()
    }
}
