//! One module a command, each with its `Args` and a `run`.

mod compare;
mod completions;
mod corner;
mod explore;
mod fixtures;
mod generate;
mod grade;
mod hint;
mod play;
mod replay;
mod scramble;
mod shorten;
mod solve;
mod tables;
mod verify;

use crate::process::error::{Error, Exit};

#[derive(clap::Subcommand)]
#[allow(clippy::large_enum_variant, reason = "a process has only one")]
pub(crate) enum Command {
    Solve(solve::Args),
    Hint(hint::Args),
    Verify(verify::Args),
    Shorten(shorten::Args),
    Play(play::Args),
    Scramble(scramble::Args),
    Generate(generate::Args),
    Explore(explore::Args),
    Compare(compare::Args),
    Corner(corner::Args),
    Fixtures(fixtures::Args),
    Tables(tables::Args),
    Completions(completions::Args),
}

impl Command {
    /// `cli` describes the whole command line, for completions.
    pub(crate) fn run(self, cli: fn() -> clap::Command) -> Result<Exit, Error> {
        match self {
            Self::Solve(args) => solve::run(args),
            Self::Hint(args) => hint::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Shorten(args) => shorten::run(args),
            Self::Play(args) => play::run(args),
            Self::Scramble(args) => scramble::run(args),
            Self::Generate(args) => generate::run(args),
            Self::Explore(args) => explore::run(args),
            Self::Compare(args) => compare::run(args),
            Self::Corner(args) => corner::run(args),
            Self::Fixtures(args) => fixtures::run(args),
            Self::Tables(args) => tables::run(args),
            Self::Completions(args) => completions::run(args, cli()),
        }
    }
}
