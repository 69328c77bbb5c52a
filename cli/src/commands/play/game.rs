//! A game in progress, apart from keys and screens.

use slidewise_core::{
    BlockStep, Cell, CornerStep, Direction, GraphStep, IllegalMove, Metric, MoveStyle, Moves,
    Puzzle,
};
use slidewise_search::frontend::{append, counted, known_solvability, no_moves, slice};
use slidewise_search::{Distance, Hint};

pub(super) struct Game {
    start: Puzzle,
    position: Puzzle,
    metric: Metric,
    /// The moves so far.
    moves: Moves,
    chosen: Handle,
    /// The hint for the present position, once it has been asked for.
    hint: Option<Hint>,
    /// Whether the last move followed a hint whose search was stopped.
    follows_stopped_hint: bool,
    message: String,
}

/// What the arrow keys act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Handle {
    Block(char),
    Blank(Cell),
    /// One of the legal steps, where four arrows cannot point at them all.
    Step(GraphStep),
}

impl Game {
    pub(super) fn new(start: Puzzle, metric: Metric) -> Self {
        let mut game = Self {
            position: start.clone(),
            moves: no_moves(&start),
            start,
            metric,
            chosen: Handle::Block(' '),
            hint: None,
            follows_stopped_hint: false,
            message: String::new(),
        };
        game.choose_next(true);
        if known_solvability(&game.start) == Some(false) {
            game.say("This puzzle has no solution.");
        }
        game
    }

    pub(super) fn position(&self) -> &Puzzle {
        &self.position
    }

    pub(super) fn chosen(&self) -> Handle {
        self.chosen
    }

    pub(super) fn message(&self) -> &str {
        &self.message
    }

    pub(super) fn say(&mut self, message: impl Into<String>) {
        self.message = message.into();
    }

    pub(super) fn moves(&self) -> &Moves {
        &self.moves
    }

    pub(super) fn move_count(&self) -> usize {
        self.moves().count(self.metric)
    }

    /// Moves the chosen block, or slides a tile into the chosen blank. Where a step is chosen, left and
    /// right choose another, and up and down make it.
    pub(super) fn push(&mut self, direction: Direction) {
        if matches!(self.chosen, Handle::Step(_)) && !direction.is_vertical() {
            return self.choose_next(direction == Direction::Right);
        }
        let step = self.step(self.chosen, direction).ok_or(IllegalMove::OffBoard);
        match step.and_then(|step| self.play(&step)) {
            Ok(()) => {}
            Err(_) if matches!(self.chosen, Handle::Blank(_)) => {
                self.say(format!("No tile can slide {direction}."));
            }
            Err(cause) => self.say(format!("Cannot move {direction}: {cause}.")),
        }
    }

    /// Chooses the block with this label, if there is one.
    pub(super) fn choose(&mut self, label: char) -> bool {
        let exists = self.handles().contains(&Handle::Block(label));
        if exists {
            self.chosen = Handle::Block(label);
        }
        exists
    }

    /// Chooses the next handle that can move, or the one before.
    pub(super) fn choose_next(&mut self, forwards: bool) {
        let mut handles = self.handles();
        if !forwards {
            handles.reverse();
        }
        let passed = handles.iter().position(|&h| h == self.chosen).map_or(0, |index| index + 1);
        handles.rotate_left(passed);
        let can_move = |&&handle: &&Handle| {
            let mut steps = Direction::ALL.into_iter().filter_map(|d| self.step(handle, d));
            steps.any(|step| self.position.replay(&step).is_ok())
        };
        self.chosen = *handles.iter().find(can_move).or(handles.last()).unwrap_or(&self.chosen);
    }

    /// Takes back one move of the metric.
    pub(super) fn undo(&mut self) {
        let Some(last) = self.moves().split(self.metric).pop() else {
            return self.say("There is nothing to undo.");
        };
        let kept = self.moves.count(Metric::Step) - last.count(Metric::Step);
        self.moves = slice(&self.moves, 0..kept);
        self.position = self.start.replay(&self.moves).expect("these steps were played before");
        (self.hint, self.follows_stopped_hint) = (None, false);
        self.say("");
        self.chosen = self.handle_before(&last);
    }

    pub(super) fn restart(&mut self) {
        *self = Self::new(self.start.clone(), self.metric);
    }

    pub(super) fn follows_stopped_hint(&self) -> bool {
        self.follows_stopped_hint
    }

    pub(super) fn take_hint(&mut self, hint: Hint) {
        self.say(match hint.distance {
            Distance::Unsolvable => "This puzzle has no solution.",
            _ => "No hint: no solution was found in time. A longer --time-limit may find one.",
        });
        self.hint = Some(hint);
        self.show_hint();
    }

    /// Shows the hint that is already known. It returns false if a search is needed for one.
    pub(super) fn show_hint(&mut self) -> bool {
        let Some((next, outlook)) = self.hinted_move(0) else { return self.position.is_solved() };
        self.chosen = self.handle_before(&next);
        self.say(format!("Hint: {}. {outlook}", self.describe(&next)));
        true
    }

    pub(super) fn follow_hint(&mut self) {
        if let Some((next, outlook)) = self.hinted_move(1) {
            let description = self.describe(&next);
            self.play(&next).expect("the hint is for the present position");
            self.say(format!("Played: {description}. {outlook}"));
        }
    }

    /// The move of the hint, and a sentence on how far the goal is once `made` moves are made.
    fn hinted_move(&self, made: u32) -> Option<(Moves, String)> {
        let hint = self.hint.as_ref()?;
        let (bound, length) = match (hint.upper_bound, hint.distance) {
            (Some(length), _) if hint.is_proved => ("", length - made),
            // A move that is not proved best may lead away from the goal.
            (Some(length), _) => ("At most ", length + made),
            (None, Distance::AtLeast(length)) => ("At least ", length.saturating_sub(made)),
            (None, _) => return None,
        };
        Some((hint.next_move.clone()?, format!("{bound}{} to go.", counted(length, "move"))))
    }

    fn play(&mut self, moves: &Moves) -> Result<(), IllegalMove> {
        self.position = self.position.replay(moves).map_err(|error| error.cause)?;
        append(&mut self.moves, moves);
        let followed = self.hint.take().filter(|hint| hint.next_move.as_ref() == Some(moves));
        self.follows_stopped_hint = followed.is_some_and(|hint| hint.stopped.is_some());
        self.chosen = match (moves, &self.position) {
            (Moves::Corner(steps), _) => Handle::Blank(steps[steps.len() - 1].from),
            (Moves::Graph(steps), Puzzle::Graph(puzzle)) => {
                let GraphStep { from, to, .. } = steps[steps.len() - 1];
                self.handle_before(&Moves::Graph(vec![puzzle.graph().step(to, from)]))
            }
            _ => self.handle_before(moves),
        };
        self.say("");
        Ok(())
    }

    fn handles(&self) -> Vec<Handle> {
        match &self.position {
            Puzzle::Tiles(tiles) => vec![Handle::Blank(tiles.board().blank())],
            Puzzle::Blocks(all) => all.pieces().iter().map(|p| Handle::Block(p.label())).collect(),
            Puzzle::Corner(corner) => corner.blanks().map(Handle::Blank).collect(),
            Puzzle::Graph(puzzle) if puzzle.graph().shape().has_square_cells() => {
                puzzle.blanks().map(|cell| Handle::Blank(puzzle.graph().place(cell))).collect()
            }
            Puzzle::Graph(puzzle) => puzzle.steps().map(Handle::Step).collect(),
        }
    }

    /// The handle with which a move from the present position begins.
    fn handle_before(&self, moves: &Moves) -> Handle {
        match moves {
            Moves::Blocks(steps) => Handle::Block(steps[0].piece),
            Moves::Corner(steps) => {
                let blank = self.position.size().neighbour(steps[0].from, steps[0].direction);
                blank.map_or(self.chosen, Handle::Blank)
            }
            Moves::Graph(steps) => match self.position.as_graph().map(|puzzle| puzzle.graph()) {
                Some(graph) if graph.shape().has_square_cells() => {
                    Handle::Blank(graph.place(steps[0].to))
                }
                _ => Handle::Step(steps[0]),
            },
            _ => self.handles()[0],
        }
    }

    fn step(&self, handle: Handle, direction: Direction) -> Option<Moves> {
        Some(match (handle, &self.position) {
            (Handle::Block(piece), _) => Moves::Blocks(vec![BlockStep { piece, direction }]),
            (Handle::Blank(blank), Puzzle::Corner(corner)) => {
                let from = corner.size().neighbour(blank, direction.opposite())?;
                Moves::Corner(vec![CornerStep { from, direction }])
            }
            (Handle::Step(step), _) => Moves::Graph(vec![step]),
            (Handle::Blank(blank), Puzzle::Graph(puzzle)) => {
                let to = puzzle.graph().rows()[blank.row][blank.col]?;
                let from = puzzle.graph().toward(to, direction.opposite())?;
                Moves::Graph(vec![puzzle.graph().step(from, to)])
            }
            (Handle::Blank(_), _) => Moves::Tiles(vec![direction.opposite()]),
        })
    }

    /// A move from the present position, in words.
    pub(super) fn describe(&self, moves: &Moves) -> String {
        self.position.write_moves(moves, self.metric, MoveStyle::Words)
    }
}

#[cfg(test)]
mod tests {
    use slidewise_core::Fixture;
    use slidewise_search::{Engine, Limits, Options};

    use super::*;

    fn game(puzzle: Puzzle) -> Game {
        let metric = puzzle.default_metric();
        Game::new(puzzle, metric)
    }

    fn fixture(name: &str) -> Game {
        game(Fixture::named(name).unwrap().puzzles().remove(0))
    }

    #[test]
    fn arrows_slide_tiles() {
        let mut game = game("1 2 3/0 4 5".parse().unwrap());
        game.push(Direction::Right);
        assert_eq!((game.move_count(), game.message()), (0, "No tile can slide right."));
        game.push(Direction::Left);
        game.push(Direction::Left);
        assert!(game.position().is_solved());
    }

    #[test]
    fn any_step_of_a_graph_can_be_chosen_and_made() {
        let mut torus =
            game("shape: torus; 0 2 3/4 5 6/7 8 1 goal: * * */* * */* * 0".parse().unwrap());
        torus.push(Direction::Down);
        torus.push(Direction::Right);
        assert!(torus.position().is_solved());
        let mut triangle = game("shape: triangle; 1/0 2 goal: 1/2 0".parse().unwrap());
        triangle.push(Direction::Right);
        triangle.push(Direction::Down);
        assert!(triangle.position().is_solved());
    }

    #[test]
    fn undo_takes_back_a_whole_move() {
        let mut game = game("a..\nb..\ngoal:\n...\n..a".parse().unwrap());
        assert!(game.choose('a') && !game.choose('z'));
        game.push(Direction::Right);
        game.push(Direction::Down);
        assert_eq!(game.move_count(), 1);
        game.undo();
        assert_eq!(game.position(), &game.start);
    }

    #[test]
    fn following_the_hints_solves_each_family_in_the_fewest_moves() {
        let engine = Engine::new();
        for mut game in [fixture("eight-hardest"), fixture("klotski"), fixture("corner-small")] {
            let fewest = engine.solve(&game.start, &Options::new()).unwrap().length().unwrap();
            for _ in 0..fewest {
                game.take_hint(engine.hint(game.position(), &Options::new()).unwrap());
                game.follow_hint();
            }
            assert!(game.position().is_solved());
        }
    }

    #[test]
    fn hints_solve_a_board_with_a_wall_in_every_metric() {
        let (engine, start) = (Engine::new(), "0 1 2 0/3 # 4 5/7 8 6 9".parse::<Puzzle>().unwrap());
        let start =
            Puzzle::from(start.as_graph().unwrap().scrambled(&mut slidewise_core::Random::new(1)));
        for &metric in start.metrics() {
            let (mut game, options) =
                (Game::new(start.clone(), metric), Options::new().metric(metric));
            let fewest = engine.solve(&start, &options).unwrap().length().unwrap() as usize;
            for _ in 0..fewest {
                game.take_hint(engine.hint(game.position(), &options).unwrap());
                game.follow_hint();
            }
            assert!(game.position().is_solved() && game.move_count() == fewest, "{metric}");
        }
    }

    #[test]
    fn following_the_hints_of_stopped_searches_reaches_the_goal() {
        let (engine, mut game) = (Engine::new(), fixture("eight-hardest"));
        let stopped = Options::new().limits(Limits::new().nodes(0));
        for _ in 0..31 {
            game.take_hint(engine.hint(game.position(), &stopped).unwrap());
            game.follow_hint();
            assert!(game.follows_stopped_hint(), "{}", game.message());
        }
        assert!(game.position().is_solved());
        game.undo();
        assert!(!game.follows_stopped_hint());
    }
}
