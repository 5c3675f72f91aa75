//! `route trip`.

use std::path::PathBuf;
use std::time::Instant;

use itertools::Itertools;
use oneloop::Status;
use oneloop_harness::{Exit, Result, WorkArgs, print};

use super::drawings::{Drawings, check_outputs};
use super::input::Input;
use super::matrix::warn_of_moves;
use crate::answer::Answer;
use crate::export::Schedule;
use crate::lists::ListedPlace;
use crate::own_columns::Columns;
use crate::search::workspace::Workspace;

#[derive(Debug, clap::Args)]
pub struct Tour {
    /// The start and then the other stops: one place a line, a table with id, name, address or lat and lon, or a layer of points
    #[arg(long, value_name = "FILE")]
    stops: PathBuf,
    /// End at whichever stop is best, rather than back at the start
    #[arg(long)]
    no_return: bool,
    /// The time of setting out, such as 08:30
    #[arg(long, value_name = "HH:MM", value_parser = time_of_day)]
    depart: Option<f64>,

    /// The time spent at each stop
    #[arg(long, value_name = "MINUTES", value_parser = super::reach::cost, default_value = "0")]
    stay: f64,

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
    #[serde(skip_serializing_if = "Option::is_none")]
    arrivals_s: Option<Vec<f64>>,
}

/// In seconds after midnight.
fn time_of_day(text: &str) -> Result<f64, &'static str> {
    let time = text.trim().split_once(':').and_then(|(hours, minutes)| {
        Some((hours.parse::<u32>().ok()?, minutes.parse::<u32>().ok()?))
    });
    let time = time.filter(|&(hours, minutes)| hours < 24 && minutes < 60);
    time.map(|(hours, minutes)| f64::from(hours * 3600 + minutes * 60))
        .ok_or("give a time of day, such as 08:30")
}

impl Tour {
    pub(super) fn run(&self) -> Result<Exit> {
        let runner = self.work.runner()?;
        check_outputs(self.json, self.drawings.paths())?;
        runner.protect(self.input.files().chain([&self.stops]), self.drawings.paths())?;
        let places = self.input.places(&self.stops)?;
        let (mut graph, list) = self.input.open(&runner, move |graph| Ok(places.locate(graph)?))?;
        self.drawings.check(&graph)?;
        let stops = ListedPlace::all_stops(&list)?;
        runner.prepare_under("preparing", |limits| graph.prepare_for_rows(&list, limits))??;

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
        let schedule = Schedule { departure_s: self.depart, stay_s: self.stay * 60.0 };
        if self.json {
            let (stops, columns) =
                called.iter().map(|place| (&place.label[..], &place.columns)).unzip();
            print(serde_json::to_string(&Printed {
                answer: &answer,
                stops,
                columns,
                arrivals_s: schedule.arrivals(&answer.details),
            })?)?;
        } else {
            let verdict = answer.record.note.as_deref().unwrap_or("No order costs less.");
            print(
                format!("{}\n{verdict}", schedule.sheet(&answer.details, &called))
                    .trim_start_matches('\n'),
            )?;
        }
        let labels = called.iter().map(|place| place.label.clone()).collect_vec();
        self.drawings.write(&graph, [(&answer.details, &labels[..])])?;
        Ok(match answer.record.status {
            Status::Solved => Exit::Success,
            Status::Unsolvable => Exit::No,
            _ => Exit::Limit,
        })
    }
}
