use std::cell::Cell;

use oneloop::{Limit, Limits};
use oneloop_trellis::{Decoder, Error, Method, Ngram, Token};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const END: Token = 0;
const LENGTH: usize = 5;

/// Scores that depend on the whole prefix, and never tie.
fn scores(seed: u64, prefix: &[Token]) -> Vec<f64> {
    let seed = prefix.iter().fold(seed, |seed, &token| seed * 5 + u64::from(token) + 1);
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut weight =
        |token| if token == 3 && rng.random() { 0.0 } else { rng.random::<f64>().powi(3) };
    let weights = [weight(0) / 4.0, weight(1), weight(2), weight(3)];
    weights.map(|weight| (weight / weights.iter().sum::<f64>()).ln()).to_vec()
}

/// Beam search as the textbooks have it. A beam wide enough tries every sequence.
fn textbook(seed: u64, width: usize) -> Vec<Vec<Token>> {
    let mut beam = vec![(0.0, Vec::new())];
    for _ in 0..LENGTH {
        let mut next = Vec::new();
        for (score, tokens) in beam {
            if tokens.last() == Some(&END) {
                next.push((score, tokens));
                continue;
            }
            let possible = (0..).zip(scores(seed, &tokens)).filter(|(_, step)| step.is_finite());
            next.extend(possible.map(|(t, step)| (score + step, [&tokens[..], &[t]].concat())));
        }
        next.sort_by(|a: &(f64, _), b| b.0.total_cmp(&a.0));
        next.truncate(width);
        beam = next;
    }
    beam.into_iter().map(|(_, tokens)| tokens).collect()
}

/// The `best` results, and how often the scorer was asked.
fn decode(seed: u64, method: Method, best: usize) -> (Vec<Vec<Token>>, u32) {
    let calls = Cell::new(0);
    let scorer = |prefix: &[Token]| {
        calls.set(calls.get() + 1);
        scores(seed, prefix)
    };
    let decoder = Decoder::new(scorer, END).max_tokens(LENGTH).method(method).best(best);
    let found = decoder.decode(&[], &Limits::none()).unwrap().hypotheses.into_iter();
    let ended = found.map(|h| h.tokens.into_iter().chain(h.is_finished.then_some(END)).collect());
    (ended.collect(), calls.get())
}

#[test]
fn both_beams_find_what_the_textbook_beam_finds() {
    let (mut by_beam, mut by_best_first) = (0, 0);
    for seed in 0..200 {
        let width = 1 + seed as usize % 6;
        let expected = textbook(seed, width);
        assert_eq!(decode(seed, Method::Beam(width), 99).0, expected, "seed {seed}");
        assert_eq!(decode(seed, Method::BestFirstBeam(width), 99).0, expected, "seed {seed}");
        by_beam += decode(seed, Method::Beam(width), 1).1;
        by_best_first += decode(seed, Method::BestFirstBeam(width), 1).1;
    }
    assert!(by_best_first < by_beam, "{by_best_first} calls against {by_beam}");
}

#[test]
fn the_exact_method_finds_the_best_of_all_sequences() {
    for seed in 0..50 {
        assert_eq!(
            decode(seed, Method::Exact, 7).0,
            textbook(seed, usize::MAX)[..7],
            "seed {seed}"
        );
    }
}

#[test]
fn bad_scores_are_errors_and_limits_are_named() {
    let with = |score: f64| Decoder::new(move |_: &[Token]| vec![-3.0, -1.0, score], END);
    let narrow = |score| with(score).method(Method::Beam(1)).decode(&[], &Limits::none());
    assert_eq!(narrow(f64::NAN), Err(Error::Search(oneloop::Error::NotANumber)));
    assert_eq!(narrow(0.5), Err(Error::Search(oneloop::Error::NegativeStep)));
    let stopped = with(-1.0).decode(&[], &Limits::none().expansions(2)).unwrap();
    assert_eq!((stopped.limit, stopped.statistics.expanded), (Some(Limit::Expansions), 2));
}

#[test]
fn an_ngram_model_gives_probabilities_and_continues_what_it_has_seen() {
    let model = Ngram::train("The tide is high\n\nthe tide is high\nthe moon is full\n", 3);
    for prompt in ["", "the", "moon tide", "THE tide is"] {
        let scores = model.log_probabilities(&model.tokens(prompt).unwrap());
        assert!((scores.iter().map(|score| score.exp()).sum::<f64>() - 1.0).abs() < 1e-9);
    }
    let decoder = Decoder::new(|prefix: &[Token]| model.log_probabilities(prefix), Ngram::END);
    let found = decoder.decode(&model.tokens("the moon").unwrap(), &Limits::none()).unwrap();
    assert_eq!(model.text(&found.hypotheses[0].tokens), "is full");
    assert!(model.tokens("mooon").unwrap_err().to_string().ends_with("did you mean `moon`?"));
}
