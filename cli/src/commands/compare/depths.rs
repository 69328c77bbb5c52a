//! `--depths`: random puzzles at exact distances, in place of an input.

use std::ffi::OsString;
use std::ops::RangeInclusive;

use slidewise_core::Random;
use slidewise_search::{Input, Limits};

use crate::args::numbers::parse_range;
use crate::input::puzzles;
use crate::process::error::Error;
use crate::process::{memory, signals};
use crate::session::start::Session;
use crate::terminal::messages;

#[derive(clap::Args)]
#[command(next_help_heading = "Random puzzles")]
pub(super) struct DepthArgs {
    /// Scramble the input, or the board of --rows and --cols, to each of these distances, such as
    /// 8,12 or 2..24; implies --by-depth
    #[arg(long, value_name = "D", value_delimiter = ',', value_parser = parse_range::<u32>)]
    pub(super) depths: Vec<RangeInclusive<u32>>,

    /// How many puzzles to make for each depth
    #[arg(long, value_name = "N", default_value = "100", requires = "depths")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,

    /// The seed, as for `scramble`
    #[arg(long, value_name = "N", default_value = "1", requires = "depths")]
    #[arg(hide_short_help = true)]
    seed: u64,
}

impl DepthArgs {
    /// The puzzles to compare on, with their memory set aside.
    pub(super) fn inputs(
        &self,
        arguments: &[OsString],
        Session { engine, settings }: &mut Session,
    ) -> Result<Vec<Input>, Error> {
        if self.depths.is_empty() {
            return memory::hold(puzzles::all(arguments, settings)?, settings);
        } else if arguments.len() > 1 {
            return Err(Error::invalid("--depths scrambles one puzzle; give just one"));
        }
        let subject = puzzles::one_or_solved(arguments.first(), settings)?;
        // The limits are for the strategies, and not for proving the distances.
        let limits = Limits::new().cancel_token(signals::catch()).observer(messages::observe);
        let limits = settings.limits.memory.into_iter().fold(limits, Limits::memory);
        let (options, mut failure) = (settings.search_options().limits(limits), None);
        let scrambles = self.depths.iter().cloned().flatten().flat_map(|depth| {
            let (mut random, engine, subject, options) =
                (Random::new(self.seed), &*engine, &subject, &options);
            (0..self.count)
                .map(move |_| (engine.scramble(subject, depth, &mut random, options), depth))
        });
        let inputs = scrambles.map_while(|(puzzle, depth)| {
            let mut input = Input::from(puzzle.map_err(|error| failure = Some(error)).ok()?);
            input.length = Some(depth);
            Some(input)
        });
        let inputs = memory::hold(inputs, settings)?;
        failure.filter(|_| !signals::is_cancelled()).map_or(Ok(inputs), |e| Err(Error::invalid(e)))
    }
}
