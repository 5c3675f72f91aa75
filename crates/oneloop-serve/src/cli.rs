//! `oneloop route serve`.

use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use oneloop_harness::{Exit, Result, WorkArgs, bail, print, warn};
use oneloop_route::Measure;
use oneloop_route::cli::Input;

use crate::access::{self, Access};
use crate::restore::ChangeArgs;
use crate::service::{Caps, Service};

/// The arguments of `route serve`.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Serve {
    /// The port to listen on; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 5000)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into(), value_parser = address)]
    host: IpAddr,
    /// Also answer requests for this host name; * is any
    #[arg(long, value_name = "NAME", value_parser = access::host)]
    allow_host: Vec<String>,
    /// Also answer web pages from here, such as `https://maps.example.org`; * is any
    #[arg(long, value_name = "ORIGIN", value_parser = access::origin)]
    allow_origin: Vec<String>,
    #[command(flatten)]
    changes: ChangeArgs,
    /// The most coordinates in one request
    #[arg(long, value_name = "N", default_value_t = 1000)]
    max_coordinates: usize,
    /// The most cells in one table
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    max_cells: usize,
    /// Give up a request after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    request_time_limit: Duration,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    work: WorkArgs,
}

fn address(text: &str) -> Result<IpAddr, &'static str> {
    if text.eq_ignore_ascii_case("localhost") {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    text.parse().map_err(|_| "give an address such as 127.0.0.1 or 0.0.0.0")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds, such as 10")
}

impl Serve {
    /// Answers until it is stopped.
    ///
    /// # Errors
    /// On bad usage or bad input, or when the port is taken.
    pub fn run(&self) -> Result<Exit> {
        let runner = self.work.runner()?;
        runner.protect(self.input.files(), [])?;
        // Before the long work, so that a port that is taken is told at once. Early requests wait.
        let listener = oneloop_http::bind((self.host, self.port).into())?;
        let (graphs, summary) = self.input.open_each(&runner, |graph| Ok(graph.summary()))?;
        let Some(bounds) = summary.bounds.filter(|_| summary.geographic) else {
            bail!(
                "the service takes longitudes and latitudes, and the graph has none; see --nodes"
            );
        };
        if let Some(crs) = graphs[0].crs().filter(|_| !graphs[0].is_in_wgs_84()) {
            bail!(
                "the service speaks WGS 84, and the graph is in {crs}; convert its file, or read that with --graph-crs EPSG:4326 to take its degrees as they are"
            );
        }
        for (measure, name) in [(Measure::Duration, "duration"), (Measure::Distance, "distance")] {
            if !graphs[0].has(measure) {
                warn(format_args!("the graph has no {name}s, so answers have no `{name}`"));
            }
        }
        let (costs, news) = self.changes.restore(graphs, &self.input, &runner)?;
        let caps = Caps {
            coordinates: self.max_coordinates,
            cells: self.max_cells,
            time: self.request_time_limit,
        };
        let access = Access {
            address: self.host,
            hosts: self.allow_host.clone(),
            origins: self.allow_origin.clone(),
        };
        let service = Service { costs, caps, access, bounds };
        let (news, grace) = (
            news.map(|line| line + "\n").unwrap_or_default(),
            self.request_time_limit + oneloop_http::PATIENCE,
        );
        oneloop_http::serve(listener, service, runner.threads(), grace, |address| {
            print(format_args!("The service is at http://{address}/\n{news}Ctrl-C stops it."))
        })?;
        Ok(Exit::Success)
    }
}
