//! The command of a [`Domain`]. Only its flags depend on the domain's type.

mod input;
mod verbs;

use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use oneloop_solve::Domain;

use crate::{Exit, Result, exit_code};
use input::Described;
use verbs::{Count, Solve, Verify};

/// The subcommands that every domain has.
#[derive(Debug, Subcommand)]
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub enum DomainCommand<D: Domain> {
    /// Find a way from the start to a goal
    #[command(after_help = input::help::<D>())]
    Solve(Verb<D, Solve>),
    /// Check whether your own moves reach a goal
    Verify(Verb<D, Verify>),
    /// Count the states that can be reached, by their depth
    Count(Verb<D, Count>),
}

/// A subcommand's own flags, beside those of the domain.
#[derive(Debug, Args)]
#[command(about = None, long_about = None)]
pub struct Verb<D: Domain, A: Args> {
    #[command(flatten)]
    input: Described<D>,
    #[command(flatten)]
    own: Box<A>,
}

impl<D: Domain> DomainCommand<D> {
    /// Runs the subcommand.
    ///
    /// # Errors
    /// On bad usage or bad input.
    pub fn run(&self) -> Result<Exit> {
        match self {
            Self::Solve(verb) => verb.own.run(&verb.input.0),
            Self::Verify(verb) => verb.own.run(&verb.input.0),
            Self::Count(verb) => verb.own.run(&verb.input.0),
        }
    }
}

/// A domain as a whole program.
pub fn main<D: Domain>() -> ExitCode {
    #[derive(Parser)]
    struct Program<D: Domain> {
        #[command(subcommand)]
        command: DomainCommand<D>,
    }
    exit_code(Program::<D>::parse().command.run())
}
