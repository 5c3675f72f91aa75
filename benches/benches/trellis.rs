//! Viterbi beside the textbook's double loop.

use oneloop_benches::{Bench, speedup};
use oneloop_trellis::Hmm;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const SYMBOLS: usize = 20;

fn distribution(rng: &mut ChaCha8Rng, length: usize) -> Vec<f64> {
    let weights: Vec<f64> = (0..length).map(|_| rng.random()).collect();
    let sum: f64 = weights.iter().sum();
    weights.iter().map(|weight| weight / sum).collect()
}

/// Logarithms worked out beforehand, and laid out in the order in which the loop reads them.
struct Textbook {
    start: Vec<f64>,
    into: Vec<Vec<f64>>,
    emissions: Vec<Vec<f64>>,
}

impl Textbook {
    fn new(start: &[f64], next: &[Vec<f64>], emits: &[Vec<f64>]) -> Self {
        let columns = |rows: &[Vec<f64>]| {
            (0..rows[0].len()).map(|i| rows.iter().map(|row| row[i].ln()).collect()).collect()
        };
        let start = start.iter().map(|probability| probability.ln()).collect();
        Self { start, into: columns(next), emissions: columns(emits) }
    }

    fn viterbi(&self, seen: &[usize]) -> (Vec<usize>, f64) {
        let states = self.start.len();
        let mut back = Vec::with_capacity(seen.len() * states);
        let mut now: Vec<_> =
            self.start.iter().zip(&self.emissions[seen[0]]).map(|(a, b)| a + b).collect();
        let mut later = now.clone();
        for &symbol in &seen[1..] {
            for ((score, into), emission) in
                later.iter_mut().zip(&self.into).zip(&self.emissions[symbol])
            {
                let (from, best) =
                    best_of(now.iter().zip(into).map(|(score, transition)| score + transition));
                *score = best + emission;
                back.push(from as u16);
            }
            std::mem::swap(&mut now, &mut later);
        }
        let (last, best) = best_of(now.into_iter());
        let mut path = vec![last];
        for column in back.chunks(states).rev() {
            path.push(column[path[path.len() - 1]].into());
        }
        path.reverse();
        (path, best)
    }
}

fn best_of(scores: impl Iterator<Item = f64>) -> (usize, f64) {
    scores
        .enumerate()
        .fold((0, f64::NEG_INFINITY), |best, own| if own.1 > best.1 { own } else { best })
}

fn main() {
    let mut bench = Bench::new("trellis");
    for states in [4, 16, 48, 256] {
        let length = if states < 100 { 100_000 } else { 10_000 };
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        let start = distribution(rng, states);
        let [next, emits] = [states, SYMBOLS]
            .map(|width| (0..states).map(|_| distribution(rng, width)).collect::<Vec<_>>());
        let seen: Vec<_> = (0..length).map(|_| rng.random_range(0..SYMBOLS)).collect();
        let (hmm, textbook) =
            (Hmm::new(&start, &next, &emits).unwrap(), Textbook::new(&start, &next, &emits));

        let mut by_layers = || {
            let found = hmm.viterbi(&seen).unwrap().unwrap();
            (found.states, found.log_probability)
        };
        let timed = bench.in_turns(
            &format!("{states} states"),
            [&mut by_layers, &mut || textbook.viterbi(&seen)],
        );
        let Some([(ours, found), (peer, best)]) = timed else { continue };
        assert!((found.1 - best.1).abs() < 1e-4 && found.0.len() == best.0.len());
        bench.row(
            &format!("Viterbi, {states} states, {},000 symbols", length / 1000),
            "the textbook's double loop",
            speedup(Some(ours), Some(peer)),
            format!("{ours:.1?} against {peer:.1?}"),
        );
    }
    bench.finish();
}
