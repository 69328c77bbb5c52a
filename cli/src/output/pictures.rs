//! `--html` and `--svg`.

use slidewise_core::{Animation, PictureError};
use slidewise_search::frontend::{OutputFile, counted};
use slidewise_search::{Input, Record};

use crate::args::output::OutputArgs;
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
    pub(super) fn prepare(args: &OutputArgs) -> Result<Self, Error> {
        let mut files = Vec::new();
        for (path, draw) in [(&args.html, Animation::html as Draw), (&args.svg, Animation::svg)] {
            if let Some(path) = path {
                files.push((file::prepare(path)?, draw));
            }
        }
        Ok(Self { files, is_used: false })
    }

    /// Checks, before the search, that these puzzles make one picture.
    pub(crate) fn check(inputs: &[Input]) -> Result<(), Error> {
        if inputs.len() > 1 {
            return Err(several());
        }
        inputs
            .iter()
            .filter_map(Input::puzzle)
            .try_for_each(Animation::check)
            .map_err(Error::invalid)
    }

    /// Writes all the files, or none if one of them cannot be drawn.
    pub(super) fn draw(&mut self, record: &Record) -> Result<(), Error> {
        if std::mem::replace(&mut self.is_used, true) {
            return Err(several());
        }
        let Some(((puzzle, metric), solution)) = record.subject().zip(record.solution()) else {
            for (file, _) in &self.files {
                messages::note(format!(
                    "no solution, so {} was not written",
                    file.path().display()
                ));
            }
            return Ok(());
        };
        let claim = if solution.is_optimal() {
            "the fewest possible"
        } else {
            "not necessarily the fewest"
        };
        let animation = Animation::new(puzzle, &solution.moves, metric, record.move_style)
            .map_err(Error::invalid)?
            .title(format!("{}, {claim}", counted(solution.length, "move")))
            .caption(quoted(&text::headline(puzzle)))
            .legend(quoted(&text::legend(puzzle, metric, record.move_style)));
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
fn quoted(text: &str) -> String {
    text.replace(" `", " “").replace('`', "”")
}

fn several() -> Error {
    Error::invalid("--html and --svg show one puzzle, but there are several; give just one")
}
