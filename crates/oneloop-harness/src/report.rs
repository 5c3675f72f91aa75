//! Answers as text.

use oneloop::{Limit, Status};
use oneloop_solve::Record;

use crate::exit::printable;
use crate::words::{count, counted, duration};
use crate::{Answer, Choice};

/// The strategies of `--compare`.
pub(crate) fn compared() -> impl Iterator<Item = Choice> {
    Choice::CLASSIC.into_iter().chain([Choice::Auto])
}

fn cost(record: &Record) -> String {
    record.cost.map(|cost| cost.to_string()).unwrap_or_default()
}

/// What `--check` found.
fn check(answer: &Answer) -> Option<String> {
    answer.was_check_wanted.then(|| match &answer.record.check {
        Some(report) => report.to_string(),
        None => "nothing was checked, as this answer needed no search".to_owned(),
    })
}

fn verdict(record: &Record) -> String {
    match record.status {
        Status::Solved => {
            let steps = counted(record.steps.unwrap_or_default(), "step");
            let proof = if record.optimal { "optimal" } else { "not proved optimal" };
            format!("solved in {steps} at cost {}, {proof}", cost(record))
        }
        Status::Unsolvable => "unsolvable".to_owned(),
        Status::Stopped(Limit::Expansions) => {
            "stopped at the expansion limit (--max-expansions)".to_owned()
        }
        Status::Stopped(Limit::Memory) => "stopped at the memory limit (--memory-limit)".to_owned(),
        Status::Stopped(Limit::Time) => "stopped at the time limit (--time-limit)".to_owned(),
        Status::Stopped(_) => "interrupted".to_owned(),
        _ => "incomplete: the search ran dry after pruning, so there may still be a solution"
            .to_owned(),
    }
}

/// The answer to a single query.
pub(crate) fn full(answer: &Answer) -> String {
    let record = &answer.record;
    let mut verdict = verdict(record);
    verdict[..1].make_ascii_uppercase();
    let (expanded, generated) =
        (count(record.statistics.expanded), count(record.statistics.generated));
    let work = format!(
        "{}: {expanded} expanded, {generated} generated, {}",
        record.strategy,
        duration(answer.time)
    );
    let text = answer.text.as_ref().map(|text| format!("{}\n", text.trim_end()));
    let parts = [text, Some(verdict + "."), record.note.clone(), Some(work), check(answer)];
    printable(&parts.into_iter().flatten().collect::<Vec<_>>().join("\n"))
}

/// The answer to one row of a batch.
pub(crate) fn line(row: usize, answer: &Answer) -> String {
    let record = &answer.record;
    let first =
        format!("{row}: {} ({}, {})", verdict(record), record.strategy, duration(answer.time));
    let parts = [Some(first), answer.text.clone(), record.note.clone(), check(answer)];
    printable(&parts.into_iter().flatten().collect::<Vec<_>>().join("  "))
}

/// The answers of `--compare`, in the order of [`compared`].
pub(crate) fn comparison(answers: &[Answer]) -> String {
    let header =
        ["strategy", "status", "cost", "steps", "optimal", "expanded", "generated", "time"];
    let mut rows = vec![header.map(str::to_owned)];
    for (choice, answer) in compared().zip(answers) {
        let record = &answer.record;
        let asked = choice.name();
        let name = if asked == record.strategy.name() {
            asked.to_owned()
        } else {
            format!("{asked} ({})", record.strategy)
        };
        rows.push([
            name,
            record.status_word().to_owned(),
            cost(record),
            record.steps.map(|steps| count(steps as u64)).unwrap_or_default(),
            if record.optimal { "yes" } else { "" }.to_owned(),
            count(record.statistics.expanded),
            count(record.statistics.generated),
            duration(answer.time),
        ]);
    }
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let cell = |(column, text): (usize, &String)| {
        let width = width(column).unwrap_or_default();
        if column < 2 { format!(" {text:<width$} ") } else { format!(" {text:>width$} ") }
    };
    let line = |row: &[String; 8]| row.iter().enumerate().map(cell).collect::<String>();
    let table: Vec<_> = rows.iter().map(|row| line(row).trim_end().to_owned()).collect();
    let note = answers.last().and_then(|answer| answer.record.note.as_deref()).unwrap_or_default();
    printable(&format!("{}\n{note}", table.join("\n")))
}
