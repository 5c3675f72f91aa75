//! The tables of `--compare`.

use std::time::Duration;

use oneloop::Status;
use oneloop_solve::Record;

use crate::exit::printable;
use crate::words::{count, decimal, duration};
use crate::{Answer, Choice};

/// A strategy as it was asked for, and the estimate to run it with.
pub(crate) type Contender = (Choice, Option<&'static str>);

/// Those of `--compare`: each strategy that uses an estimate runs once with each of `estimates`.
pub(crate) fn contenders(estimates: &[&'static str]) -> Vec<Contender> {
    let with_each = |choice: Choice| match estimates {
        [_, ..] if !choice.is_blind() => {
            estimates.iter().map(|&name| (choice, Some(name))).collect()
        }
        _ => vec![(choice, None)],
    };
    Choice::CLASSIC.into_iter().flat_map(with_each).chain([(Choice::Auto, None)]).collect()
}

fn label((asked, estimate): Contender, ran: Option<Choice>) -> String {
    match (estimate, ran.filter(|ran| ran.name() != asked.name())) {
        (Some(estimate), _) => format!("{asked}, {estimate}"),
        (None, Some(ran)) => format!("{asked} ({ran})"),
        (None, None) => asked.to_string(),
    }
}

/// The first `words` columns are flush left, and the others flush right.
pub(crate) fn aligned<const N: usize>(
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
    words: usize,
) -> String {
    let rows: Vec<_> = std::iter::once(header.map(str::to_owned)).chain(rows).collect();
    let widths: [_; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or_default()
    });
    let cell = |(column, text): (usize, &String)| {
        let width = widths[column];
        if column < words { format!(" {text:<width$} ") } else { format!(" {text:>width$} ") }
    };
    let line = |row: &[String; N]| row.iter().enumerate().map(cell).collect::<String>();
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

/// The answers to one query, in the order of their contenders.
pub(crate) fn comparison(contenders: &[Contender], answers: &[Answer]) -> String {
    let header =
        ["strategy", "status", "cost", "steps", "optimal", "expanded", "generated", "time"];
    let row = |(&contender, Answer { record, time, .. }): (&Contender, &Answer)| {
        [
            label(contender, Some(record.strategy)),
            record.status_word().to_owned(),
            record.cost.map(|cost| cost.to_string()).unwrap_or_default(),
            record.steps.map(|steps| count(steps as u64)).unwrap_or_default(),
            if record.optimal { "yes" } else { "" }.to_owned(),
            count(record.statistics.expanded),
            count(record.statistics.generated),
            duration(*time),
        ]
    };
    let table = aligned(header, contenders.iter().zip(answers).map(row), 2);
    let note = answers.last().and_then(|answer| answer.record.note.as_deref()).unwrap_or_default();
    printable(&format!("{table}\n{note}"))
}

/// One contender's sums over a batch.
#[derive(Clone, Debug, Default)]
pub(crate) struct Totals {
    queries: u32,
    solved: u32,
    optimal: u32,
    cost: f64,
    steps: usize,
    expanded: u64,
    generated: u64,
    time: Duration,
}

impl Totals {
    pub(crate) fn add(&mut self, record: &Record, time: Duration) {
        self.queries += 1;
        self.solved += u32::from(record.status == Status::Solved);
        self.optimal += u32::from(record.optimal);
        self.cost += record.cost.map_or(0.0, oneloop_solve::Amount::to_f64);
        self.steps += record.steps.unwrap_or_default();
        self.expanded += record.statistics.expanded;
        self.generated += record.statistics.generated;
        self.time += time;
    }
}

/// The means of a batch, in the order of their contenders.
pub(crate) fn means(contenders: &[Contender], totals: &[Totals]) -> String {
    let header =
        ["strategy", "solved", "optimal", "cost", "steps", "expanded", "generated", "time"];
    let row = |(&contender, all): (&Contender, &Totals)| {
        let of_the_solved = |sum: f64| match all.solved {
            0 => String::new(),
            solved => decimal(sum / f64::from(solved)),
        };
        let queries = all.queries.max(1);
        let of_all = |sum: u64| count((sum as f64 / f64::from(queries)).round() as u64);
        [
            label(contender, None),
            format!("{} of {}", all.solved, all.queries),
            all.optimal.to_string(),
            of_the_solved(all.cost),
            of_the_solved(all.steps as f64),
            of_all(all.expanded),
            of_all(all.generated),
            duration(all.time / queries),
        ]
    };
    let table = aligned(header, contenders.iter().zip(totals).map(row), 1);
    format!(
        "{table}\nCost and steps are means over the solved queries; the rest over all, up to their limits."
    )
}
