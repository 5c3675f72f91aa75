//! Answers as text.

use comfy_table::{CellAlignment, Table, presets};
use oneloop::{Limit, Status};

use crate::exit::printable;
use crate::words::{count, counted, decimal, duration};
use crate::{Answer, Choice};

fn cost(answer: &Answer) -> String {
    match &answer.cost {
        Some(cost) if cost.is_f64() => decimal(cost.as_f64().unwrap_or_default()),
        Some(cost) => cost.to_string(),
        None => String::new(),
    }
}

fn verdict(answer: &Answer) -> String {
    match answer.status {
        Status::Solved => {
            let steps = counted(answer.steps.unwrap_or_default(), "step");
            let proof = if answer.optimal { "optimal" } else { "not proved optimal" };
            format!("solved in {steps} at cost {}, {proof}", cost(answer))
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
    let mut verdict = verdict(answer);
    verdict[..1].make_ascii_uppercase();
    let (expanded, generated) =
        (count(answer.statistics.expanded), count(answer.statistics.generated));
    let work = format!(
        "{}: {expanded} expanded, {generated} generated, {}",
        answer.strategy,
        duration(answer.time)
    );
    let text = answer.text.as_ref().map(|text| format!("{}\n", text.trim_end()));
    let parts = [text, Some(verdict + "."), answer.note.clone(), Some(work), answer.check.clone()];
    printable(&parts.into_iter().flatten().collect::<Vec<_>>().join("\n"))
}

/// The answer to one row of a batch.
pub(crate) fn line(row: usize, answer: &Answer) -> String {
    let first =
        format!("{row}: {} ({}, {})", verdict(answer), answer.strategy, duration(answer.time));
    let parts = [Some(first), answer.text.clone(), answer.note.clone(), answer.check.clone()];
    printable(&parts.into_iter().flatten().collect::<Vec<_>>().join("  "))
}

/// The answers of `--compare`, in the order of [`Choice::COMPARED`].
pub(crate) fn comparison(answers: &[Answer]) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING);
    table.set_header([
        "strategy",
        "status",
        "cost",
        "steps",
        "optimal",
        "expanded",
        "generated",
        "time",
    ]);
    for (choice, answer) in Choice::COMPARED.iter().zip(answers) {
        let asked = choice.name();
        let name = if asked == answer.strategy {
            asked.to_owned()
        } else {
            format!("{asked} ({})", answer.strategy)
        };
        table.add_row([
            name,
            answer.status_word().to_owned(),
            cost(answer),
            answer.steps.map(|steps| count(steps as u64)).unwrap_or_default(),
            if answer.optimal { "yes" } else { "" }.to_owned(),
            count(answer.statistics.expanded),
            count(answer.statistics.generated),
            duration(answer.time),
        ]);
    }
    table
        .column_iter_mut()
        .skip(2)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    let note = answers.last().and_then(|answer| answer.note.as_deref()).unwrap_or_default();
    printable(&format!("{}\n{note}", table.trim_fmt()))
}
