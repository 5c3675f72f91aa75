use std::fmt::Display;
use std::io::Write;
use std::time::{Duration, Instant};

use oneloop::{Limits, Signal};
use oneloop_solve::Options;
use serde::Serialize;

use crate::answer::Style;
use crate::exit::{complain, is_closed_pipe, print_bytes};
use crate::monitor::{Monitor, Slot};
use crate::{
    Answer, Choice, Exit, Job, Result, SearchArgs, Tracer, anyhow, bail, batch, interrupt, memory,
    report,
};

/// What each strategy gets under `--compare`, unless the user says otherwise.
const COMPARE_EXPANSIONS: u64 = 2_000_000;
const COMPARE_TIME: Duration = Duration::from_secs(10);

/// Runs a command's queries as its flags say, and prints the answers.
#[derive(Debug)]
pub struct Runner {
    pub(crate) args: SearchArgs,
    choices: Vec<Choice>,
    threads: usize,
    tracer: Tracer,
}

/// How the machine is divided among the queries that run at once.
#[derive(Clone, Copy)]
struct Share {
    threads: usize,
    memory: u64,
    style: Style,
}

/// A bad row of a batch.
#[derive(Serialize)]
struct Invalid<'a, C> {
    status: &'static str,
    error: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<C>,
}

impl Runner {
    /// Checks the flags and takes over Ctrl-C. `own` names the strategies that only this domain has.
    ///
    /// # Errors
    /// When the strategy is unknown, or a flag does not go with it.
    pub fn new(args: &SearchArgs, own: &[&'static str]) -> Result<Self> {
        Self::with_strategies(args, &own.iter().map(|name| Choice::Own(name)).collect::<Vec<_>>())
    }

    /// As [`new`](Self::new), for a domain that declares its strategies as constants.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn with_strategies(args: &SearchArgs, own: &[Choice]) -> Result<Self> {
        let choices =
            if args.compare { report::compared().collect() } else { vec![args.choice(own)?] };
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads =
            args.threads.map_or_else(cores, usize::from).min(memory::most_threads()).max(1);
        interrupt::install();
        Ok(Self { args: args.clone(), choices, threads, tracer: Tracer::new(args.trace.is_some()) })
    }

    /// A runner for reading the input of a batch, which may rightly take longer than one query.
    #[must_use]
    pub fn without_time_limit(&self) -> Self {
        let args = SearchArgs { time_limit: None, ..self.args.clone() };
        Self { args, choices: self.choices.clone(), tracer: Tracer::default(), ..*self }
    }

    /// The strategies that each query will be run under: one, or six with `--compare`.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The threads to use.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The user's `--width`, which also goes with a domain's own strategy whose name ends in `beam`.
    pub fn beam_width(&self) -> Option<usize> {
        self.args.beam_width.map(usize::from)
    }

    /// The user's `--time-limit`.
    pub fn time_limit(&self) -> Option<Duration> {
        self.args.time_limit
    }

    /// The bytes that one of `workers` queries at once may use.
    fn memory_each(&self, workers: usize) -> u64 {
        self.args
            .memory_limit
            .map_or_else(|| memory::default_limit() / workers as u64, |size| size.as_u64())
    }

    /// The bytes that [`prepare`](Self::prepare) may use.
    pub fn memory_limit(&self) -> u64 {
        self.memory_each(1)
    }

    /// Does work that the queries share, such as building a table, under a progress bar. `work`
    /// reports to the signal, and stops when that is raised: by Ctrl-C, or by the time or memory
    /// that one query would have.
    ///
    /// # Errors
    /// After Ctrl-C.
    pub fn prepare<T>(&self, label: &str, work: impl FnOnce(&Signal) -> T) -> Result<T> {
        let monitor = Monitor::new(label, 1, self.memory_limit());
        let slot = &monitor.slots[0];
        slot.arm(self.args.time_limit);
        let result = monitor.during(|| work(&slot.signal));
        if interrupt::was_requested() { Err(anyhow!("interrupted")) } else { Ok(result) }
    }

    /// As [`prepare`](Self::prepare), for a library call that takes limits.
    ///
    /// # Errors
    /// After Ctrl-C.
    pub fn prepare_under<T>(&self, label: &str, work: impl FnOnce(&Limits<'_>) -> T) -> Result<T> {
        let memory = usize::try_from(self.memory_limit()).unwrap_or(usize::MAX);
        self.prepare(label, |signal| work(&Limits::none().memory(memory).signal(signal)))
    }

    /// The options of the work that the queries share. Under `--compare` the choice is `auto`.
    pub fn options(&self) -> Options {
        self.options_of(self.choices.last().copied().unwrap_or_default(), self.threads)
    }

    fn options_of(&self, choice: Choice, threads: usize) -> Options {
        let mut options = Options::from(choice);
        options.priority.clone_from(&self.args.priority);
        (options.check, options.threads) = (self.args.check, threads);
        options
    }

    /// Answers a single query. `answer` is called once, or once for each strategy of `--compare`.
    ///
    /// # Errors
    /// When `answer` fails, or its result cannot be written.
    pub fn solve_one(
        &self,
        mut answer: impl FnMut(&mut Job<'_>) -> Result<Answer>,
    ) -> Result<Exit> {
        let share = Share {
            threads: self.threads,
            memory: self.memory_each(1),
            style: self.style(Style::Full),
        };
        let monitor = Monitor::new("searching", 1, share.memory);
        let answers = monitor.during(|| self.run_jobs(&monitor.slots[0], share, &mut answer))?;
        // With nobody reading, the exit code and the output files still give the answer.
        let printed = interrupt::deferring(|| self.print_answers(&answers));
        printed.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
        if let Some(path) = &self.args.trace {
            self.tracer.write(path)?;
        }
        Ok(best_exit(&answers))
    }

    /// Answers the rows of a batch on all threads, and prints them in order. A row that is `Err`, or
    /// whose `answer` fails, is reported as invalid and the others go on. Each thread has one `W`
    /// for its buffers.
    ///
    /// # Errors
    /// When the results cannot be written, or under `--trace`.
    pub fn solve_batch<Q: Sync, E: Display + Sync, W: Default>(
        &self,
        rows: &[Result<Q, E>],
        answer: impl Fn(&mut W, &Q, &mut Job<'_>) -> Result<Answer> + Sync,
    ) -> Result<Exit> {
        self.solve_batch_with_columns(rows, |_| None::<()>, answer)
    }

    /// As [`solve_batch`](Self::solve_batch). The JSON of an invalid row has the user's own
    /// `columns` of that row, which is counted from zero.
    ///
    /// # Errors
    /// As [`solve_batch`](Self::solve_batch).
    pub fn solve_batch_with_columns<Q: Sync, E: Display + Sync, W: Default, C: Serialize>(
        &self,
        rows: &[Result<Q, E>],
        columns: impl Fn(usize) -> Option<C> + Sync,
        answer: impl Fn(&mut W, &Q, &mut Job<'_>) -> Result<Answer> + Sync,
    ) -> Result<Exit> {
        if self.args.trace.is_some() {
            bail!("--trace draws a single query, not a batch");
        }
        let workers = self.threads.min(rows.len()).max(1);
        let (threads, memory) = (self.threads / workers, self.memory_each(workers));
        let share = Share { threads, memory, style: self.style(Style::Line) };
        let monitor = Monitor::new("solving", workers, memory.saturating_mul(workers as u64));
        let work = |worker: &mut W, slot: &Slot, row: usize| match &rows[row] {
            Ok(query) => self.run_jobs(slot, share, |job| answer(worker, query, job)),
            Err(error) => Err(anyhow!("{error}")),
        };
        let mut exit = Exit::Success;
        let deliver = |row: usize, answers: Result<Vec<Answer>>, out: &mut Vec<u8>| {
            let row_exit = answers.as_deref().map_or(Exit::BadInput, best_exit);
            exit = exit.max(if row_exit == Exit::No { Exit::Success } else { row_exit });
            match answers {
                Ok(answers) => self.write_answers(Some(row + 1), &answers, out),
                Err(error) => monitor.printing(|| {
                    self.write_invalid(row + 1, &crate::explain(&error), columns(row), out)
                }),
            }
        };
        monitor.during(|| batch::in_order(&monitor, rows.len(), work, deliver))?;
        Ok(exit)
    }

    pub(crate) fn style(&self, of_text: Style) -> Style {
        match (self.args.json, self.args.compare) {
            (true, _) => Style::Json,
            (_, true) => Style::Table,
            _ => of_text,
        }
    }

    fn run_jobs(
        &self,
        slot: &Slot,
        Share { threads, memory, style }: Share,
        mut answer: impl FnMut(&mut Job<'_>) -> Result<Answer>,
    ) -> Result<Vec<Answer>> {
        let (args, signal) = (&self.args, &slot.signal);
        let expansions = args.max_expansions.or(args.compare.then_some(COMPARE_EXPANSIONS));
        let limits = Limits::none()
            .expansions(expansions.unwrap_or(u64::MAX))
            .memory(usize::try_from(memory).unwrap_or(usize::MAX))
            .signal(signal);
        let mut answers = Vec::with_capacity(self.choices.len());
        for &choice in &self.choices {
            slot.arm(args.time_limit.or(args.compare.then_some(COMPARE_TIME)));
            let mut job = Job {
                options: self.options_of(choice, threads),
                limits,
                signal,
                tracer: self.tracer.for_another_search(1.0),
                style,
                cost_unit: 1.0,
                began: Instant::now(),
                ran: choice,
                checked: None,
                note: None,
                has_time_limit: args.time_limit.is_some(),
            };
            answers.push(answer(&mut job).map_err(|error| job.fault().unwrap_or(error))?);
            if interrupt::was_requested() {
                break;
            }
        }
        Ok(answers)
    }

    pub(crate) fn print_answers(&self, answers: &[Answer]) -> Result<()> {
        let mut out = Vec::new();
        self.write_answers(None, answers, &mut out)?;
        print_bytes(&mut out)
    }

    fn write_answers(
        &self,
        row: Option<usize>,
        answers: &[Answer],
        out: &mut Vec<u8>,
    ) -> Result<()> {
        if self.args.json {
            return Ok(answers.iter().try_for_each(|answer| answer.write_json(out))?);
        }
        let text = match (answers, row) {
            ([answer], None) if !self.args.compare => report::full(answer),
            ([answer], Some(row)) if !self.args.compare => report::line(row, answer),
            (_, None) => report::comparison(answers),
            (_, Some(row)) => format!("{row}:\n{}", report::comparison(answers)),
        };
        Ok(writeln!(out, "{text}")?)
    }

    fn write_invalid(
        &self,
        row: usize,
        error: &str,
        columns: Option<impl Serialize>,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        // On a terminal the complaint belongs below the rows before it.
        print_bytes(out)?;
        complain("error", format_args!("query {row}: {error}"));
        if self.args.json {
            serde_json::to_writer(&mut *out, &Invalid { status: "invalid", error, columns })?;
            Ok(writeln!(out)?)
        } else {
            Ok(writeln!(out, "{row}: invalid")?)
        }
    }
}

/// Under `--compare`, one strategy with an answer is enough.
fn best_exit(answers: &[Answer]) -> Exit {
    answers.iter().map(Answer::exit).min().unwrap_or(Exit::Interrupted)
}
