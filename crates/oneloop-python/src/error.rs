//! From the libraries' errors, and from panics, to the package's exceptions.

use std::fmt::Display;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use oneloop::Limit;
use oneloop_files::{ErrorKind, Remedy, Setting, SettingValue, escape};
pub(crate) use oneloop_harness::{Error, Result};
use pyo3::prelude::*;

/// A fault of ours, and not of the input.
#[derive(Debug)]
struct Panic(String);

impl Display for Panic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "oneloop has a fault: {}", self.0)
    }
}

impl std::error::Error for Panic {}

/// Runs `work`, and turns a panic into an error.
pub(crate) fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<&str>().copied();
        let text = text.or(payload.downcast_ref::<String>().map(String::as_str));
        Err(Panic(text.unwrap_or("a panic").to_owned()).into())
    })
}

/// Runs `work`, and turns a panic into an exception.
pub(crate) fn shielded<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    guarded(|| Ok(work())).map_err(raised)
}

/// Makes an exception with the function of this name in `oneloop._errors`.
fn exception(maker: &str, arguments: impl for<'py> pyo3::call::PyCallArgs<'py>) -> PyErr {
    Python::attach(|py| {
        let made =
            py.import("oneloop._errors").and_then(|errors| errors.call_method1(maker, arguments));
        made.map_or_else(|error| error, PyErr::from_value)
    })
}

pub(crate) fn bad_input(cause: impl Display) -> PyErr {
    exception("bad_input", (cause.to_string(),))
}

pub(crate) fn bad_place(cause: impl Display) -> PyErr {
    exception("bad_place", (cause.to_string(),))
}

pub(crate) fn unsound(report: String) -> PyErr {
    exception("unsound", (report,))
}

fn bad_file(error: &oneloop_files::Error) -> PyErr {
    // The error tells its file only by printing it, before the line and the cause.
    let (message, cause) = (error.to_string(), error.cause().to_owned());
    let line = error.line().map(|line| format!(":{line}")).unwrap_or_default();
    let file = message.split_once(&format!("{line}: {}", escape::terminal(&cause)));
    let file = file.map(|(file, _)| file.to_owned());
    let is_missing = error.kind() == ErrorKind::Io(io::ErrorKind::NotFound);
    exception("bad_file", (message, file, error.line(), cause, is_missing))
}

fn stopped(limit: Limit) -> PyErr {
    let name = serde_json::to_value(limit).unwrap_or_default();
    exception("stopped", (limit.to_string(), name.as_str().unwrap_or_default().to_owned()))
}

pub(crate) fn raised(error: impl Into<Error>) -> PyErr {
    translated(&error.into())
}

fn translated(error: &Error) -> PyErr {
    let refusal = without_advice(error);
    let Some(remedy) = Remedy::of(error.as_ref()) else { return refusal };
    let settings = serde_json::to_string(remedy).unwrap_or_default();
    let refusal = Python::attach(|py| refusal.into_value(py));
    exception("advised", (refusal, remedy.worded(keyword), settings))
}

/// A setting as Python spells it: `directed=True`, `wall="1"`.
fn keyword(Setting { name, value, .. }: &Setting) -> String {
    match value {
        SettingValue::On => format!("{name}=True"),
        SettingValue::Exactly(value) => format!("{name}={}", serde_json::Value::from(&**value)),
        SettingValue::Any(placeholder) => format!("{name}={placeholder}"),
    }
}

fn without_advice(error: &Error) -> PyErr {
    use oneloop_route::Error as RouteError;
    let causes = error.chain().take_while(|cause| !cause.is::<Remedy>());
    let causes = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(RouteError::File(file)), _) | (_, Some(file)) => bad_file(file),
        (Some(RouteError::Place { .. }), _) => bad_place(error),
        _ if error.is::<Panic>() => exception("InternalError", (error.to_string(),)),
        _ => oneloop_harness::limit_in(error).map_or_else(|| bad_input(causes), stopped),
    }
}
