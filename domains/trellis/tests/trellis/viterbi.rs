use itertools::Itertools;
use oneloop::Limits;
use oneloop::check::Checker;
use oneloop_files::Source;
use oneloop_solve::DynObserver;
use oneloop_trellis::{Error, Hmm, NamedHmm, Trellis, ViterbiRequest};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

struct Tables {
    start: Vec<f64>,
    next: Vec<Vec<f64>>,
    emits: Vec<Vec<f64>>,
}

impl Tables {
    fn random(rng: &mut ChaCha8Rng, states: usize, symbols: usize, zeros: f64) -> Self {
        let mut row = |length| -> Vec<f64> {
            (0..length).map(|_| if rng.random_bool(zeros) { 0.0 } else { rng.random() }).collect()
        };
        let (start, next) = (row(states), (0..states).map(|_| row(states)).collect());
        Self { start, next, emits: (0..states).map(|_| row(symbols)).collect() }
    }

    fn hmm(&self) -> Hmm {
        Hmm::new(&self.start, &self.next, &self.emits).unwrap()
    }

    fn log_probability(&self, states: &[usize], seen: &[usize]) -> f64 {
        let moves = states.windows(2).map(|pair| self.next[pair[0]][pair[1]]);
        let emissions = states.iter().zip(seen).map(|(&state, &symbol)| self.emits[state][symbol]);
        moves.chain(emissions).chain([self.start[states[0]]]).map(f64::ln).sum()
    }
}

#[test]
fn it_finds_what_trying_every_sequence_finds() {
    let mut impossible = 0;
    for seed in 0..300 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (states, length) = (rng.random_range(1..=4), rng.random_range(1..=5));
        let tables = Tables::random(rng, states, 3, 0.3);
        let seen: Vec<_> = (0..length).map(|_| rng.random_range(0..3)).collect();
        let every = (0..length).map(|_| 0..states).multi_cartesian_product();
        let best =
            every.map(|states| tables.log_probability(&states, &seen)).reduce(f64::max).unwrap();

        let hmm = tables.hmm();
        if let Some(found) = hmm.viterbi(&seen).unwrap() {
            assert!((found.log_probability - best).abs() < 1e-9, "seed {seed}");
            assert!((tables.log_probability(&found.states, &seen) - best).abs() < 1e-9);
        } else {
            assert!(best.is_infinite(), "seed {seed}");
            impossible += 1;
        }
        let trellis = Trellis::new(&hmm, &seen).unwrap();
        let report = Checker::new(&trellis, trellis.start()).indexed().ranked().run();
        assert!(report.is_sound(), "{report}");
    }
    assert!((30..270).contains(&impossible), "{impossible} say little about one of the outcomes");
}

fn matches_the_textbook_table(states: usize, length: usize, zeros: f64) {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let tables = Tables::random(rng, states, 4, zeros);
    let seen: Vec<usize> = (0..length).map(|_| rng.random_range(0..4)).collect();
    let mut column: Vec<_> =
        (0..states).map(|s| (tables.start[s] * tables.emits[s][seen[0]]).ln()).collect();
    for &symbol in &seen[1..] {
        let into = |to: usize| {
            let best =
                (0..states).map(|from| column[from] + tables.next[from][to].ln()).reduce(f64::max);
            best.unwrap() + tables.emits[to][symbol].ln()
        };
        column = (0..states).map(into).collect();
    }
    let best = column.into_iter().reduce(f64::max).unwrap();
    let found = tables.hmm().viterbi(&seen).unwrap().unwrap();
    assert!((found.log_probability - best).abs() < 1e-4);
    assert!((tables.log_probability(&found.states, &seen) - best).abs() < 1e-4);
}

#[test]
fn long_sequences_and_many_states_match_the_textbook_table() {
    matches_the_textbook_table(5, 100_000, 0.0);
    matches_the_textbook_table(70, 300, 0.3);
}

#[test]
fn where_all_steps_tie_one_of_the_best_is_found() {
    let hmm = Hmm::new(&[0.1; 10], &[[0.1; 10]; 10], &[[0.5; 2]; 10]).unwrap();
    let found = hmm.viterbi(&[0, 1, 1, 0]).unwrap().unwrap();
    assert_eq!(found.states.len(), 4);
    assert!((found.log_probability - 4.0 * 0.05_f64.ln()).abs() < 1e-9);
}

struct Counter(u64);

impl DynObserver for Counter {
    fn expand(&mut self, _: &oneloop_solve::DynNode<'_>) {
        self.0 += 1;
    }
}

#[test]
fn dense_layers_and_the_observed_loop_agree_in_path_cost_and_counts() {
    let (widths, mut impossible) = ((1..=20).chain([31, 32, 33, 70, 256, 257, 300]), 0);
    for (states, seed) in widths.cartesian_product(0..24).filter(|&(n, seed)| n < 100 || seed < 6) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed * 1000 + states as u64);
        let mut tables = Tables::random(rng, states, 3, [0.0, 0.3, 0.8][seed as usize % 3]);
        if seed % 2 == 0 {
            // With only two probabilities above zero, most routes tie.
            let rows = tables.next.iter_mut().chain(&mut tables.emits).chain([&mut tables.start]);
            rows.flatten().for_each(|p| *p = (*p * 2.0).ceil() / 2.0);
        }
        let (hmm, mut request) = (tables.hmm(), ViterbiRequest::default());
        let length = rng.random_range(0..if states < 100 { 20 } else { 5 });
        request.observations = (0..length).map(|_| rng.random_range(0..3)).collect();

        let mut counter = Counter(0);
        let dense = request.explain(&hmm, &Limits::none(), &mut ()).unwrap();
        let plain = request.explain(&hmm, &Limits::none(), &mut counter).unwrap();
        assert_eq!(dense.details, plain.details, "{states} states, seed {seed}");
        let records = [&dense, &plain].map(|it| serde_json::to_string(&it.record).unwrap());
        assert_eq!(records[0], records[1], "{states} states, seed {seed}");
        assert_eq!(counter.0, dense.record.statistics.expanded);
        impossible += u32::from(dense.details.is_none());
    }
    assert!((20..300).contains(&impossible), "{impossible} say little about one of the outcomes");
}

#[test]
fn bad_tables_are_errors() {
    assert_eq!(Hmm::new(&[1.5], &[[1.0]], &[[1.0]]).unwrap_err(), Error::Probability(1.5));
    assert_eq!(Hmm::new(&[1.0], &[[0.5, 0.5]], &[[1.0]]).unwrap_err(), Error::Shape("transitions"));
    assert!(Hmm::new(&[f64::NAN], &[[1.0]], &[[1.0]]).is_err());
    assert_eq!(Hmm::new(&[1.0], &[[1.0]], &[[1.0]]).unwrap().viterbi(&[1]), Err(Error::Symbol(1)));
}

/// Version 1 of the format, which every later release must read.
const DNA: &str = "version = 1
[states.poor]
start = 1
next = { poor = 0.8, rich = 0.2 }
emits = { A = 0.5, C = 0.1, T = 0.4 }
[states.rich]
next = { rich = 1 }
emits = { C = 0.5, G = 0.5 }
";

#[test]
fn symbols_are_read_as_people_save_them() {
    let model = NamedHmm::parse(&Source::new("dna.toml", DNA)).unwrap();
    let read =
        |text| model.sequences(&Source::new("seen", text)).remove(0).map(|seen| seen.observations);
    for text in ["A T C G", "a,t,c,g", ">chromosome 1\r\nAT\r\n\r\nCG", "\"A\";\"T\";\"C\";\"G\""] {
        let best = model.hmm().viterbi(&read(text).unwrap()).unwrap().unwrap();
        let names = best.states.iter().map(|&state| model.state(state).unwrap()).join(" ");
        assert_eq!(names, "poor poor rich rich");
    }
    assert_eq!(read("AT\nCN").unwrap_err().line(), Some(2));
    assert_eq!(model.hmm().viterbi(&read("GA").unwrap()), Ok(None));
}

#[test]
fn a_fault_in_a_model_is_named_with_its_line() {
    for (good, bad, message) in [
        ("rich = 0.2", "rihc = 0.2", "dna.toml:4: there is no state `rihc`; did you mean `rich`?"),
        ("G = 0.5", "G = 0.9", "dna.toml:8: `emits` of `rich` adds up to 1.400"),
        ("start = 1", "start = -1", "dna.toml:3: -1 is not a probability"),
        ("start = 1", "", "dna.toml: no state has a `start`"),
        ("version = 1", "version = 2\nnew = 1", "dna.toml:1: this file is of format version 2"),
    ] {
        let error = NamedHmm::parse(&Source::new("dna.toml", DNA.replace(good, bad))).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
    }
}
