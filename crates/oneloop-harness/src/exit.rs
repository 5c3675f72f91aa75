//! The process's outputs and its exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use oneloop::Limit;
use oneloop_files::{ErrorKind, Remedy, Setting, SettingValue, escape};

use crate::{Result, interrupt};

/// Whether an output file has taken standard output.
static IS_OUTPUT_TAKEN: AtomicBool = AtomicBool::new(false);
/// Whether there are files to write, so that the command must go on when nobody reads what it prints.
static OUTLIVES_ITS_READER: AtomicBool = AtomicBool::new(false);

/// How a command ended. In a batch, the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Exit {
    /// 0: solved, or done.
    Success,
    /// 1: proved unsolvable, or found invalid.
    No,
    /// 3: a limit was reached, or the search was incomplete.
    Limit,
    /// 2: bad usage or bad input.
    BadInput,
    /// 130: Ctrl-C.
    Interrupted,
}

impl Exit {
    pub(crate) fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::No => 1,
            Self::BadInput => 2,
            Self::Limit => 3,
            Self::Interrupted => 130,
        }
    }
}

/// Ends a command whose answer, that a limit was reached, has been printed.
#[derive(Debug, thiserror::Error)]
#[error("a limit was reached")]
pub(crate) struct Stopped;

/// Ends a command: prints its error, if any, and gives the code for `main` to return. A [`Limit`]
/// is no fault of the input, and gives exit code 3.
pub fn exit_code(result: Result<Exit>) -> ExitCode {
    let exit = match result {
        _ if interrupt::was_requested() => Exit::Interrupted,
        Ok(exit) => exit,
        Err(error) if is_closed_pipe(&error) => Exit::Success,
        Err(error) if error.is::<Stopped>() => Exit::Limit,
        Err(error) if let Some(limit) = limit_in(&error) => {
            let flag = match limit {
                Limit::Time => " (--time-limit)",
                Limit::Memory => " (--memory-limit)",
                _ => "",
            };
            warn(format_args!("{limit}{flag}"));
            Exit::Limit
        }
        Err(error) => {
            complain("error", explain(&error));
            Exit::BadInput
        }
    };
    ExitCode::from(exit.code())
}

/// An error with its causes, and on a line of its own the flags that would cure it.
pub fn explain(error: &crate::Error) -> String {
    let causes = error.chain().take_while(|cause| !cause.is::<Remedy>());
    let causes = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
    match Remedy::of(error.as_ref()) {
        Some(remedy) => format!("{causes}\n  {}", advice(remedy)),
        None => causes,
    }
}

/// A remedy as flags: "give --directed or --undirected".
pub fn advice(remedy: &Remedy) -> String {
    remedy.worded(|Setting { name, value, .. }| {
        let flag = format!("--{}", name.replace('_', "-"));
        let is_plain = |c: char| c.is_alphanumeric() || "_-.,:/".contains(c);
        match value {
            SettingValue::On => flag,
            SettingValue::Any(placeholder) => format!("{flag} {placeholder}"),
            SettingValue::Exactly(value) if value.starts_with('-') => {
                format!("{flag}={}", quoted(value))
            }
            SettingValue::Exactly(value) if value.chars().all(is_plain) => {
                format!("{flag} {value}")
            }
            SettingValue::Exactly(value) => format!("{flag} {}", quoted(value)),
        }
    })
}

/// A word that a shell takes as it is.
fn quoted(word: &str) -> String {
    format!("'{}'", escape::terminal(word).replace('\'', r"'\''"))
}

/// The limit that `error` is, or was caused by.
pub fn limit_in(error: &crate::Error) -> Option<Limit> {
    error.chain().find_map(|cause| cause.downcast_ref().copied())
}

pub(crate) fn is_closed_pipe(error: &crate::Error) -> bool {
    let is_closed = |cause: &(dyn std::error::Error + 'static)| {
        let of_a_file = cause.downcast_ref().map(oneloop_files::Error::kind);
        let kind =
            of_a_file.or(cause.downcast_ref().map(|error: &io::Error| ErrorKind::Io(error.kind())));
        kind == Some(ErrorKind::Io(io::ErrorKind::BrokenPipe))
    };
    error.chain().any(is_closed)
}

pub(crate) fn print_on_standard_error() {
    IS_OUTPUT_TAKEN.store(true, Relaxed);
}

pub(crate) fn outlive_the_reader() {
    OUTLIVES_ITS_READER.store(true, Relaxed);
}

fn unless_outlived(written: io::Result<()>) -> Result<()> {
    let is_closed = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match written {
        Err(error) if is_closed(&error) && OUTLIVES_ITS_READER.load(Relaxed) => Ok(()),
        written => Ok(written?),
    }
}

fn output() -> Box<dyn Write> {
    if IS_OUTPUT_TAKEN.load(Relaxed) {
        Box::new(io::stderr().lock())
    } else {
        Box::new(io::stdout().lock())
    }
}

/// Prints `text` and a line end on standard output. Unlike `println!`, it survives a closed pipe.
///
/// # Errors
/// When the text cannot be written. [`exit_code`] takes a closed pipe for a quiet end.
pub fn print(text: impl Display) -> Result<()> {
    let mut out = io::BufWriter::new(output());
    unless_outlived(writeln!(out, "{text}").and_then(|()| out.flush()))
}

/// Empties `bytes` into standard output.
pub(crate) fn print_bytes(bytes: &mut Vec<u8>) -> Result<()> {
    let mut out = output();
    let written = out.write_all(bytes).and_then(|()| out.flush());
    bytes.clear();
    unless_outlived(written)
}

/// Prints a warning on standard error.
pub fn warn(message: impl Display) {
    complain("warning", message);
}

/// Prints an error that does not end the command, such as that of one row.
pub fn report(message: impl Display) {
    complain("error", message);
}

pub(crate) fn complain(kind: &str, message: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(&message.to_string()));
}

/// Lines that may hold users' text, safe for a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.lines().map(escape::terminal).collect::<Vec<_>>().join("\n")
}
