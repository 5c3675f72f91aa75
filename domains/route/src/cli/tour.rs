//! `route trip`.

use std::path::PathBuf;
use std::time::Instant;

use itertools::Itertools;
use oneloop::Status;
use oneloop_files::escape::terminal;
use oneloop_harness::{Exit, Result, WorkArgs, print};

use super::drawings::{Drawings, check_outputs};
use super::input::Input;
use super::matrix::{warn_of_bad_rows, warn_of_moves};
use crate::answer::Answer;
use crate::lists::{ListedPlace, list_places};
use crate::own_columns::Columns;
use crate::route::Route;
use crate::search::workspace::Workspace;

#[derive(Debug, clap::Args)]
pub struct Tour {
    /// The start and then the other stops: one place a line, or a table with id, name or place, or lat and lon
    #[arg(long, value_name = "FILE")]
    stops: PathBuf,
    /// End at whichever stop is best, rather than back at the start
    #[arg(long)]
    no_return: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    drawings: Drawings,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    work: WorkArgs,
}

#[derive(serde::Serialize)]
struct Printed<'a> {
    #[serde(flatten)]
    answer: &'a Answer<'a>,
    stops: Vec<&'a str>,
    columns: Vec<&'a Columns>,
}

impl Tour {
    pub(super) fn run(&self) -> Result<Exit> {
        let runner = self.work.runner()?;
        check_outputs(self.json, self.drawings.paths())?;
        runner.protect(self.input.files().chain([&self.stops]), self.drawings.paths())?;
        let source = self.input.list(&self.stops)?;
        let (mut graph, list) =
            self.input.open(&runner, move |graph| Ok(list_places(&source, graph)?))?;
        self.drawings.check(&graph)?;
        runner.prepare_under("preparing", |limits| graph.prepare_for_rows(&list, limits))??;
        // Without its start it would be another trip.
        list[0].stop.clone()?;
        let doubts = warn_of_bad_rows(std::slice::from_ref(&list));
        let (rows, stops): (Vec<_>, Vec<_>) = list
            .iter()
            .enumerate()
            .filter_map(|(row, place)| Some((row, place.stop.clone().ok()?)))
            .unzip();

        let (tour, began) = (
            crate::search::tour::Tour {
                returns: !self.no_return,
                ..crate::search::tour::Tour::new(stops)
            },
            Instant::now(),
        );
        let mut answer = runner.prepare_under("ordering", |limits| {
            tour.solve(&graph, &mut Workspace::default(), limits)
        })??;
        answer.record.search_seconds = Some(began.elapsed().as_secs_f64());
        answer.details.order.iter_mut().for_each(|stop| *stop = rows[*stop]);
        answer.details.writes_directions = true;
        let called = answer
            .details
            .order
            .iter()
            .cycle()
            .take(answer.details.stops.len())
            .map(|&row| &list[row])
            .collect_vec();
        warn_of_moves(std::slice::from_ref(&list));
        if self.json {
            let (stops, columns) =
                called.iter().map(|place| (&place.label[..], &place.columns)).unzip();
            print(serde_json::to_string(&Printed { answer: &answer, stops, columns })?)?;
        } else {
            print(describe(&answer, &called))?;
        }
        let labels = called.iter().map(|place| place.label.clone()).collect_vec();
        self.drawings.write(&graph, [(&answer.details, &labels[..])])?;
        Ok(doubts.max(match answer.record.status {
            Status::Solved => Exit::Success,
            Status::Unsolvable => Exit::No,
            _ => Exit::Limit,
        }))
    }
}

fn describe(answer: &Answer<'_>, called: &[&ListedPlace]) -> String {
    let legs = [String::new()]
        .into_iter()
        .chain(answer.details.legs().iter().map(Route::totals).collect_vec());
    let lines = called
        .iter()
        .zip(legs)
        .map(|(place, leg)| format!("{leg:>20}  {}", terminal(&place.label)));
    let total = answer.details.route.iter().map(|route| format!("In all {}.", route.totals()));
    let verdict = answer.record.note.clone().unwrap_or_else(|| "No order costs less.".to_owned());
    lines.chain(total).chain([verdict]).join("\n")
}
