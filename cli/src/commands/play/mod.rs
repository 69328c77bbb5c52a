//! `slidewise play`.

mod game;
mod screen;
mod terminal;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use slidewise_core::{Direction, MoveStyle, Random};
use slidewise_search::{CancelToken, frontend};

use crate::args::flags::{Flags, INPUT, LIMITS, METRIC};
use crate::commands::play::game::Game;
use crate::commands::play::terminal::Terminal;
use crate::input::puzzles;
use crate::output::text;
use crate::process::error::{Error, Exit};
use crate::process::signals;
use crate::session::start::Session;
use crate::terminal::stdout;

const HINT_TIME: Duration = Duration::from_secs(3);
/// No terminal shows more.
const MAX_SIDE: usize = 100;

const EXAMPLES: &str = "\
Examples:
  slidewise play                    a shuffled 15-puzzle
  slidewise play --rows 3 --cols 3  a shuffled 8-puzzle
  slidewise play klotski            a built-in puzzle
  slidewise play my-puzzle.txt

Keys:
  arrows     slide a tile into the blank, or move the chosen block
  Tab        choose the next block (or type its letter), or the next blank
  ?          show the best move; Enter plays it
  Backspace  undo; Home starts again
  Esc        quit, and print the moves made
h, u, r and q also hint, undo, restart and quit, unless a block has that letter.
A hint thinks for 3 s at most, or for the --time-limit.";

/// Play a puzzle in the terminal, with undo and hints
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A file, a puzzle's text or a fixture's name [default: shuffled tiles]
    input: Option<OsString>,

    /// The seed of the shuffle
    #[arg(long, value_name = "N", conflicts_with = "input")]
    seed: Option<u64>,

    #[command(flatten)]
    flags: Flags<{ INPUT | METRIC | LIMITS }>,
}

pub(crate) fn run(args: Args) -> Result<Exit, Error> {
    if !io::stdout().is_terminal() {
        return Err(Error::invalid("`play` needs a terminal; `verify` replays moves without one"));
    }
    let mut session = Session::start(&args.flags.0)?;
    if !session.settings.limits.is_untimed {
        session.settings.limits.time.get_or_insert(HINT_TIME);
    }
    let puzzle = if args.input.is_some() {
        puzzles::one(args.input.as_ref(), &args.flags.0)?
    } else {
        let mut random = Random::new(args.seed.unwrap_or_else(|| RandomState::new().hash_one(0)));
        puzzles::shuffled(&args.flags.0, &mut random)?
    };
    let size = puzzle.size();
    if size.rows().max(size.cols()) > MAX_SIDE {
        return Err(Error::invalid(format!("a {size} board is too large for a terminal")));
    }
    let metric = session.settings.options.checked_metric(&puzzle)?;
    let mut play = Play {
        game: Game::new(puzzle.clone(), metric),
        session,
        terminal: Terminal::enter().map_err(Error::file("use", "the terminal"))?,
    };
    play.until_quit().map_err(Error::file("use", "the terminal"))?;
    let Play { game, terminal, .. } = play;
    drop(terminal);

    let moves = game.moves();
    let count = frontend::counted(moves.count(metric), "move");
    let verb = if game.position().is_solved() { "Solved in" } else { "Left unsolved after" };
    let mut summary = text::echo(&puzzle) + &text::paragraph("Result", format!("{verb} {count}."));
    if moves.count(metric) > 0 {
        summary += &text::paragraph("Moves", puzzle.write_moves(moves, metric, MoveStyle::Blank));
        summary += &text::paragraph("Key", text::legend(&puzzle, metric, MoveStyle::Blank));
    }
    stdout::print(summary)?;
    Ok(Exit::Success)
}

struct Play {
    game: Game,
    session: Session,
    terminal: Terminal,
}

impl Play {
    fn until_quit(&mut self) -> io::Result<()> {
        let mut pending = None;
        while !signals::is_cancelled() {
            self.terminal.show(|room| screen::draw(&self.game, room))?;
            let key = if pending.is_some() { pending.take() } else { self.terminal.key()? };
            let Some(KeyEvent { code, modifiers, .. }) = key else { continue };
            match code {
                KeyCode::Char('c' | 'd' | '\\' | '4') if modifiers == KeyModifiers::CONTROL => {
                    break;
                }
                KeyCode::Char('z') if modifiers == KeyModifiers::CONTROL => self.game.undo(),
                KeyCode::Char(_) if modifiers == KeyModifiers::CONTROL => {}
                KeyCode::Char(label) if self.game.choose(label) => {}
                KeyCode::Esc | KeyCode::Char('q') => break,
                KeyCode::Up => self.game.push(Direction::Up),
                KeyCode::Left => self.game.push(Direction::Left),
                KeyCode::Right => self.game.push(Direction::Right),
                KeyCode::Down => self.game.push(Direction::Down),
                KeyCode::Tab => self.game.choose_next(true),
                KeyCode::BackTab => self.game.choose_next(false),
                KeyCode::Backspace | KeyCode::Char('u') => self.game.undo(),
                KeyCode::Home | KeyCode::Char('r') => self.game.restart(),
                KeyCode::Char('?' | 'h') => pending = self.think()?,
                KeyCode::Enter => {
                    pending = self.think()?;
                    self.game.follow_hint();
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Gets a hint for the position. Any other key calls the search off, and is returned.
    fn think(&mut self) -> io::Result<Option<KeyEvent>> {
        if self.game.show_hint() {
            return Ok(None);
        }
        let cancel = CancelToken::new();
        let Session { engine, settings } = &self.session;
        // Progress and notes would spoil the screen.
        let mut limits = settings.limits.clone().cancel_token(cancel.clone()).observer(|_| ());
        if self.game.follows_stopped_hint() {
            // One move later the search would most likely stop again, after as long a wait.
            limits = limits.nodes(0);
        }
        let position = self.game.position().clone();
        let options = settings.search_options().limits(limits);
        thread::scope(|scope| {
            let search = scope.spawn(|| engine.hint(&position, &options));
            self.game.say("Thinking…");
            let mut key = Ok(None);
            while !search.is_finished() && !signals::is_cancelled() {
                let shown = self.terminal.show(|room| screen::draw(&self.game, room));
                key = shown.and_then(|()| self.terminal.key());
                match key {
                    Ok(Some(KeyEvent { code: KeyCode::Enter | KeyCode::Char('?'), .. })) => {
                        key = Ok(None);
                    }
                    Ok(None) => {}
                    _ => break,
                }
            }
            let is_complete = search.is_finished();
            cancel.cancel();
            match search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                Ok(hint) if is_complete => self.game.take_hint(hint),
                Err(error) if is_complete => self.game.say(error.to_string()),
                _ => self.game.say(""),
            }
            key
        })
    }
}
