use std::fmt::Display;
use std::io::Write;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use oneloop::{Limits, Signal};
use oneloop_files::write_atomically;
use oneloop_host::memory;
use oneloop_solve::{Options, Recorder};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::answer::Style;
use crate::exit::{complain, is_closed_pipe, print_bytes};
use crate::monitor::{Monitor, Slot};
use crate::table::{self, Contender, Totals};
use crate::{
    Answer, Choice, Exit, Job, Result, SearchArgs, anyhow, bail, batch, interrupt, report, warn,
    words,
};

/// What each strategy gets under `--compare`, unless the user says otherwise.
const COMPARE_EXPANSIONS: u64 = 2_000_000;
const COMPARE_TIME: Duration = Duration::from_secs(10);

/// Runs a command's queries as its flags say, and prints the answers.
#[derive(Debug)]
pub struct Runner {
    pub(crate) args: SearchArgs,
    contenders: Vec<Contender>,
    threads: usize,
    recorder: Mutex<Recorder>,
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

/// One thread's way to answer a row of a batch.
type Worker<'w> = Box<dyn FnMut(usize, &mut Job<'_>) -> Result<Answer> + 'w>;

impl Runner {
    /// Checks the flags and takes over Ctrl-C. `own` are the strategies that only this domain has.
    ///
    /// # Errors
    /// When the strategy is unknown, or a flag does not go with it.
    pub fn with_strategies(args: &SearchArgs, own: &[Choice]) -> Result<Self> {
        let contenders =
            if args.compare { table::contenders(&[]) } else { vec![(args.choice(own)?, None)] };
        let threads = oneloop_host::threads(args.threads.map(usize::from));
        interrupt::install();
        Ok(Self { args: args.clone(), contenders, threads, recorder: Mutex::default() })
    }

    /// Runs every strategy with the estimate that is `chosen`, or else compares all that there are.
    pub(crate) fn use_estimates(&mut self, all: &[&'static str], chosen: Option<&'static str>) {
        if self.args.compare {
            self.contenders =
                table::contenders(if chosen.is_some() { chosen.as_slice() } else { all });
        }
        self.contenders.iter_mut().rev().take(1).for_each(|contender| contender.1 = chosen);
    }

    /// A runner for reading the input of a batch, which may rightly take longer than one query.
    #[must_use]
    pub fn without_time_limit(&self) -> Self {
        let args = SearchArgs { time_limit: None, ..self.args.clone() };
        Self { args, contenders: self.contenders.clone(), recorder: Mutex::default(), ..*self }
    }

    /// Whether each query is run under several strategies.
    pub fn compares(&self) -> bool {
        self.args.compare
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
        self.options_of(self.contenders.last().copied().unwrap_or_default(), self.threads)
    }

    fn options_of(&self, (choice, estimate): Contender, threads: usize) -> Options {
        let mut options = Options::from(choice);
        options.heuristic = estimate.map(str::to_owned);
        options.cache = Some(&oneloop_host::CacheFolder);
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
        self.answer_one(&mut answer)
    }

    fn answer_one(&self, answer: &mut dyn FnMut(&mut Job<'_>) -> Result<Answer>) -> Result<Exit> {
        let share = Share {
            threads: self.threads,
            memory: self.memory_each(1),
            style: self.style(Style::Full),
        };
        let monitor = Monitor::new("searching", 1, share.memory);
        let answers = monitor.during(|| self.run_jobs(&monitor.slots[0], share, answer))?;
        // With nobody reading, the exit code still gives the answer.
        let printed = interrupt::deferring(|| self.print_answers(&answers));
        printed.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
        self.write_recordings(&answers)?;
        Ok(best_exit(&answers))
    }

    fn write_recordings(&self, answers: &[Answer]) -> Result<()> {
        let Some(answer) = answers.first().filter(|_| self.args.recordings().count() > 0) else {
            return Ok(());
        };
        let recorder = self.recorder.lock().unwrap_or_else(PoisonError::into_inner);
        let replay = recorder.replay();
        if replay.states.is_empty() {
            warn("the trace is empty: no search was needed, or this one has no frontier");
        } else if replay.is_cut_off {
            warn(format_args!(
                "the trace shows the first {} only",
                words::counted(replay.states.len(), "node")
            ));
        }
        if let Some(path) = &self.args.trace {
            write_atomically(path, |out| out.write_all(replay.dot().as_bytes()))?;
        }
        if let Some(path) = &self.args.page {
            let summary =
                format!("{}: {}.", answer.record.strategy, report::verdict(&answer.record));
            write_atomically(path, |out| out.write_all(replay.page(&summary).as_bytes()))?;
        }
        Ok(())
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
        let answer = &answer;
        self.answer_rows(
            rows.len(),
            &|row| serde_json::value::to_raw_value(&columns(row)?).ok(),
            &|| {
                let mut buffers = W::default();
                Box::new(move |row, job| match &rows[row] {
                    Ok(query) => answer(&mut buffers, query, job),
                    Err(error) => Err(anyhow!("{error}")),
                })
            },
        )
    }

    /// It is not generic, so it is compiled once.
    fn answer_rows<'w>(
        &self,
        rows: usize,
        columns: &(dyn Fn(usize) -> Option<Box<RawValue>> + Sync),
        new_worker: &(dyn Fn() -> Worker<'w> + Sync),
    ) -> Result<Exit> {
        if self.args.recordings().count() > 0 {
            bail!("--trace and --page draw a single query, not a batch");
        }
        let workers = self.threads.min(rows).max(1);
        let (threads, memory) = (self.threads / workers, self.memory_each(workers));
        let share = Share { threads, memory, style: self.style(Style::Line) };
        let monitor = Monitor::new("solving", workers, memory.saturating_mul(workers as u64));
        let work = || {
            let mut worker = new_worker();
            move |slot: &Slot, row: usize| self.run_jobs(slot, share, &mut |job| worker(row, job))
        };
        let (mut exit, has_means) = (Exit::Success, share.style == Style::Table);
        let mut totals = vec![Totals::default(); self.contenders.len()];
        let deliver = |row: usize, answers: Result<Vec<Answer>>, out: &mut Vec<u8>| {
            let row_exit = answers.as_deref().map_or(Exit::BadInput, best_exit);
            exit = exit.max(if row_exit == Exit::No { Exit::Success } else { row_exit });
            match answers {
                Ok(answers) if has_means => {
                    totals
                        .iter_mut()
                        .zip(&answers)
                        .for_each(|(all, one)| all.add(&one.record, one.time));
                    Ok(())
                }
                Ok(answers) => self.write_answers(Some(row + 1), &answers, out),
                Err(error) => monitor.printing(|| {
                    self.write_invalid(row + 1, &crate::explain(&error), columns(row), out)
                }),
            }
        };
        monitor.during(|| batch::in_order(&monitor, rows, work, deliver))?;
        if has_means {
            crate::print(table::means(&self.contenders, &totals))?;
        }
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
        answer: &mut dyn FnMut(&mut Job<'_>) -> Result<Answer>,
    ) -> Result<Vec<Answer>> {
        let (args, signal) = (&self.args, &slot.signal);
        let expansions = args.max_expansions.or(args.compare.then_some(COMPARE_EXPANSIONS));
        let limits = Limits::none()
            .expansions(expansions.unwrap_or(u64::MAX))
            .memory(usize::try_from(memory).unwrap_or(usize::MAX))
            .signal(signal);
        let mut answers = Vec::with_capacity(self.contenders.len());
        for &contender in &self.contenders {
            slot.arm(args.time_limit.or(args.compare.then_some(COMPARE_TIME)));
            let recorder = || self.recorder.lock().unwrap_or_else(PoisonError::into_inner);
            let mut job = Job {
                options: self.options_of(contender, threads),
                limits,
                signal,
                recorder: args.recordings().next().map(|_| recorder()),
                style,
                began: Instant::now(),
                checked: None,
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
            return Ok(answers.iter().try_for_each(|answer| out.write_all(&answer.json))?);
        }
        let text = match (answers, row) {
            ([answer], None) if !self.args.compare => report::full(answer),
            ([answer], Some(row)) if !self.args.compare => report::line(row, answer),
            _ => table::comparison(&self.contenders, answers),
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
