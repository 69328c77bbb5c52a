//! `--html` and `--svg`.

use slidewise_core::{Animation, Metric, MoveStyle, Moves, PictureError, Puzzle, Stage};
use slidewise_search::frontend::{OutputFile, counted};
use slidewise_search::{Input, Record};

use crate::args::output::PictureArgs;
use crate::output::{file, text};
use crate::process::error::Error;
use crate::terminal::messages;

type Draw = fn(&Animation) -> Result<String, PictureError>;

/// The files that one solution is drawn into.
pub(crate) struct Pictures {
    files: Vec<(OutputFile, Draw)>,
    is_used: bool,
}

impl Pictures {
    pub(crate) fn prepare(args: &PictureArgs) -> Result<Option<Self>, Error> {
        let mut files = Vec::new();
        for (path, draw) in [(&args.html, Animation::html as Draw), (&args.svg, Animation::svg)] {
            if let Some(path) = path {
                files.push((file::prepare(path)?, draw));
            }
        }
        Ok(args.is_wanted().then_some(Self { files, is_used: false }))
    }

    /// Checks, before the search, that these puzzles make one picture.
    pub(crate) fn check(inputs: &[Input]) -> Result<(), Error> {
        if inputs.len() > 1 {
            return Err(several());
        }
        let mut puzzles = inputs.iter().filter_map(Input::puzzle);
        puzzles.try_for_each(Animation::check).map_err(Error::invalid)
    }

    /// Draws the solution of a record.
    pub(super) fn draw(&mut self, record: &Record) -> Result<(), Error> {
        if std::mem::replace(&mut self.is_used, true) {
            return Err(several());
        }
        let Some(((puzzle, metric), solution)) = record.subject().zip(record.solution()) else {
            for path in self.files.iter().map(|(file, _)| file.path().display()) {
                messages::note(format!("no solution, so {path} was not written"));
            }
            return Ok(());
        };
        let claim = match record.method {
            _ if solution.is_optimal() => "the fewest possible".into(),
            Some(method) => format!("by {}", method.name()),
            None => "not necessarily the fewest".into(),
        };
        let title = format!("{}, {claim}", counted(solution.length, "move"));
        self.write(puzzle, (&solution.moves, metric, record.move_style), &record.stages(), title)
    }

    /// Writes all the files, or none if one of them cannot be drawn.
    pub(crate) fn write(
        &self,
        puzzle: &Puzzle,
        (moves, metric, style): (&Moves, Metric, MoveStyle),
        stages: &[Stage],
        title: String,
    ) -> Result<(), Error> {
        let animation = Animation::new(puzzle, moves, metric, style)
            .map_err(Error::invalid)?
            .stages(stages)
            .title(title)
            .caption(quoted(&text::headline(puzzle)))
            .legend(quoted(&text::legend(puzzle, metric, style)));
        let documents = self.files.iter().map(|(file, draw)| {
            let path = file.path().display();
            draw(&animation).map_err(|error| Error::invalid(format!("cannot draw {path}: {error}")))
        });
        let documents = documents.collect::<Result<Vec<_>, _>>()?;
        for ((file, _), document) in self.files.iter().zip(documents) {
            file::write(file, &document)?;
            messages::note(format!("wrote {}", file.path().display()));
        }
        Ok(())
    }
}

/// Turns the terminal's backquotes into real ones.
pub(crate) fn quoted(text: &str) -> String {
    text.replace(" `", " “").replace('`', "”")
}

fn several() -> Error {
    Error::invalid("--html and --svg show one puzzle, but there are several; give just one")
}
