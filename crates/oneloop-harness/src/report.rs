//! Answers as text.

use oneloop::{Limit, Status};
use oneloop_solve::{Count, Record, Verdict};

use crate::exit::printable;
use crate::table::aligned;
use crate::words::{count, counted, duration};
use crate::{Answer, Exit, Result, print};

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

pub(crate) fn verdict(record: &Record) -> String {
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
        record
            .heuristic
            .map_or(record.strategy.to_string(), |name| format!("{}, {name}", record.strategy)),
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

fn described_count(counted: &Count) -> String {
    let rows = (0..).zip(&counted.by_depth).map(|(depth, &states)| [count(depth), count(states)]);
    let (states, depth) = (count(counted.states), counted.by_depth.len().saturating_sub(1));
    let total = if let Some(limit) = counted.limit {
        format!("The count was {limit}. {states} states lie at depth {depth} or less.")
    } else {
        let deepest = counted.deepest.first().map(|state| format!(" One of them:\n{state}"));
        format!("{states} states; the deepest lie at depth {depth}.{}", deepest.unwrap_or_default())
    };
    printable(&format!("{}\n{total}", aligned(["depth", "states"], rows, 0)))
}

/// Prints how many states lie at each depth, as text or as JSON.
///
/// # Errors
/// When that cannot be written.
pub fn print_count(count: &Count, as_json: bool) -> Result<Exit> {
    print(if as_json { serde_json::to_string(count)? } else { described_count(count) })?;
    Ok(if count.limit.is_some() { Exit::Limit } else { Exit::Success })
}

fn described_verdict(verdict: &Verdict) -> String {
    printable(&match (&verdict.error, verdict.cost) {
        (None, Some(cost)) => {
            let steps = counted(verdict.steps.unwrap_or_default(), "step");
            format!("Valid: the goal is reached in {steps} at cost {cost}.")
        }
        (error, _) => format!("Not valid: {}.", error.as_deref().unwrap_or_default()),
    })
}

/// Prints whether a user's moves reach the goal, as text or as JSON.
///
/// # Errors
/// When that cannot be written.
pub fn print_verdict(verdict: &Verdict, as_json: bool) -> Result<Exit> {
    print(if as_json { serde_json::to_string(verdict)? } else { described_verdict(verdict) })?;
    Ok(if verdict.valid { Exit::Success } else { Exit::No })
}

#[cfg(test)]
mod tests;
