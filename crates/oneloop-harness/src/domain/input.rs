//! From a command's arguments to a domain's instances.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use oneloop_files::{Encoding, Error, Source, is_standard_stream};
use oneloop_solve::{Domain, Instance, Instances, Parameter, Settings};

use crate::{Choice, Result, Runner, TextArgs, bail};

const MAX_FILE_BYTES: u64 = 256 << 20;

/// All that the command needs of a domain, and what the user says of how to read it.
#[derive(Clone, Debug)]
pub(super) struct Input {
    read: fn(&Source, &Settings) -> Instances,
    sample: Option<&'static str>,
    pub(super) strategies: Vec<Choice>,
    pub(super) estimates: Vec<&'static str>,
    pub(super) settings: Settings,
    encoding: Encoding,
}

/// The flags that the parameters of `D` come to.
#[derive(Debug)]
pub struct Described<D>(pub(super) Box<Input>, PhantomData<D>);

pub(super) fn help<D: Domain>() -> String {
    let opt_ins = D::opt_ins();
    let own: Vec<_> = opt_ins.own_strategies().into_iter().map(Choice::name).collect();
    let estimates = Some(opt_ins.estimate_names()).filter(|names| !names.is_empty());
    let estimates = estimates.map(|names| format!(" Its heuristics: {}.", names.join(", ")));
    let (own, estimates) = (own.join(", "), estimates.unwrap_or_default());
    format!("The domain's own strategies: {own}.{estimates}\n\n{}", D::HELP)
}

fn flag(parameter: &Parameter) -> Arg {
    let flag = Arg::new(parameter.name).long(parameter.name.replace('_', "-")).help(parameter.help);
    match parameter.value {
        Some(value) => flag.value_name(value).allow_hyphen_values(true),
        None => flag.action(ArgAction::Set).num_args(0).default_missing_value("true"),
    }
}

impl<D: Domain> Args for Described<D> {
    fn augment_args(command: Command) -> Command {
        TextArgs::augment_args(command.args(D::PARAMETERS.iter().map(flag)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<D: Domain> FromArgMatches for Described<D> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let (mut settings, opt_ins) = (Settings::default(), D::opt_ins());
        for Parameter { name, .. } in D::PARAMETERS {
            matches.get_one::<String>(name).into_iter().for_each(|value| settings.set(name, value));
        }
        let input = Input {
            read: D::read,
            sample: D::SAMPLE,
            strategies: opt_ins.own_strategies(),
            estimates: opt_ins.estimate_names(),
            settings,
            encoding: TextArgs::from_arg_matches(matches)?.encoding,
        };
        Ok(Self(Box::new(input), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

/// Whether an argument that is no instance was meant as a file's name.
fn looks_like_a_file(path: &Path) -> bool {
    let is_extension = |end: &str| {
        (2..=5).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_lowercase())
    };
    path.exists() || path.extension().and_then(|end| end.to_str()).is_some_and(is_extension)
}

impl Input {
    fn file(&self, path: &Path) -> Instances {
        (self.read)(&self.source(path)?, &self.settings)
    }

    pub(super) fn source(&self, path: &Path) -> Result<Source, Error> {
        Source::read_as(path, MAX_FILE_BYTES, self.encoding)
    }

    /// An argument is an instance if it can be read as one, and else a file's name.
    fn argument(&self, argument: &Path) -> Instances {
        if is_standard_stream(argument) {
            return self.file(argument);
        }
        let typed = (self.read)(&Source::new("", argument.to_string_lossy()), &self.settings);
        let is_instance = typed.as_ref().is_ok_and(|rows| rows.iter().any(Result::is_ok));
        if !is_instance && looks_like_a_file(argument) { self.file(argument) } else { typed }
    }

    /// The instances of all `arguments`, and of a `file`. There is at least one.
    pub(super) fn instances(
        &self,
        arguments: &[PathBuf],
        file: Option<&PathBuf>,
        runner: &Runner,
    ) -> Result<Vec<Result<Instance, Error>>> {
        let (input, arguments, file) = (self.clone(), arguments.to_vec(), file.cloned());
        // The time limit is for each instance, and not for the reading that they share.
        runner.without_time_limit().read(move || {
            let typed = arguments.iter().map(|argument| input.argument(argument));
            let mut all: Vec<_> = typed.chain(file.map(|path| input.file(&path))).collect();
            if all.is_empty() {
                let Some(sample) = input.sample else {
                    bail!("give something to solve, or a file; see --help")
                };
                all.push((input.read)(&Source::new("the sample", sample), &input.settings));
            }
            let rows: Vec<_> =
                all.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
            if rows.is_empty() {
                bail!("there is nothing to solve in that");
            }
            Ok(rows)
        })
    }

    /// The instance of an argument that has only one.
    pub(super) fn only_instance(
        &self,
        argument: Option<&PathBuf>,
        runner: &Runner,
    ) -> Result<Instance> {
        let arguments = Vec::from_iter(argument.cloned());
        let mut rows = self.instances(&arguments, None, runner)?;
        if rows.len() > 1 {
            bail!("this takes one instance, and there are {}", rows.len());
        }
        Ok(rows.remove(0)?)
    }
}
