//! What users read, word for word.

use std::time::Duration;

use insta::assert_snapshot;
use oneloop::{Limits, Problem};
use oneloop_files::Source;
use oneloop_solve::{Choice, Domain, Instance, Instances, Options, Settings};

use super::{described_count, described_verdict, full, line};
use crate::Answer;
use crate::answer::Style;
use crate::table::{Totals, comparison, contenders, means};

/// From 1 to a target, by adding one or doubling, and never past 6.
struct Reach(u32);

impl Problem for Reach {
    type State = u32;
    type Action = bool;
    type Cost = u32;

    fn is_goal(&self, n: &u32) -> bool {
        *n == self.0
    }

    fn next_actions(&self, n: &u32) -> impl Iterator<Item = bool> {
        [false, true].into_iter().filter(move |doubles| self.apply_action(n, doubles) <= 6)
    }

    fn apply_action(&self, n: &u32, doubles: &bool) -> u32 {
        if *doubles { 2 * n } else { n + 1 }
    }
}

impl Domain for Reach {
    fn read(source: &Source, _: &Settings) -> Instances {
        Ok(vec![Ok(Instance::new(Self(source.text().parse().unwrap()), 1))])
    }

    fn draw(&self, n: &u32) -> String {
        "*".repeat(*n as usize)
    }

    fn name(&self, doubles: &bool) -> String {
        if *doubles { "double" } else { "add one" }.to_owned()
    }
}

fn answer(target: u32, choice: Choice, expansions: u64, style: Style) -> Answer {
    let (options, limits) = (Options::from(choice), Limits::none().expansions(expansions));
    let found = Instance::new(Reach(target), 1).solve(&options, &limits, &mut ()).unwrap();
    Answer::new(found.record, &found.details, Duration::from_millis(2), style)
        .text(|| found.details.story())
        .brief(|| found.details.summary())
}

#[test]
fn answers() {
    let json = answer(6, Choice::Auto, 99, Style::Json).json;
    let printed = [
        full(&answer(6, Choice::Auto, 99, Style::Full)),
        full(&answer(7, Choice::Bfs, 99, Style::Full)),
        line(1, &answer(6, Choice::Dfs, 99, Style::Line)),
        line(2, &answer(6, Choice::Dijkstra, 1, Style::Line)),
        String::from_utf8(json).unwrap(),
    ];
    assert_snapshot!(printed.join("\n\n"));
}

#[test]
fn tables() {
    let contenders = contenders(&[]);
    let run = |target| {
        contenders.iter().map(|one| answer(target, one.0, 99, Style::Table)).collect::<Vec<_>>()
    };
    let mut totals = vec![Totals::default(); contenders.len()];
    for answers in [4, 5, 7].map(run) {
        totals.iter_mut().zip(&answers).for_each(|(all, one)| all.add(&one.record, one.time));
    }
    assert_snapshot!([comparison(&contenders, &run(6)), means(&contenders, &totals)].join("\n\n"));
}

#[test]
fn verdicts_and_counts() {
    let six = Instance::new(Reach(6), 1);
    let typed = ["Double; add one\ndouble", "add one", "double, double, double"];
    let verdicts = typed.map(|moves| described_verdict(&six.verify(moves))).join("\n");
    assert_snapshot!(
        [verdicts, described_count(&six.count(2, &Limits::none()).unwrap())].join("\n\n")
    );
}
