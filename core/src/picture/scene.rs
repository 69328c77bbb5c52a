//! Every family of puzzle as the same thing: sprites that travel over a floor.

use std::convert::Infallible;

use crate::base::geometry::{Cell, Direction, Size};
use crate::base::metric::Metric;
use crate::notation::write::MoveStyle;
use crate::picture::outline::{Point, UNIT, corner_of};
use crate::picture::palette::{Colour, GOAL_PIECE, PLAIN, UNNAMED};
use crate::puzzles::any::{Moves, Puzzle};
use crate::puzzles::blocks::puzzle::{BlockPuzzle, Floor, Piece};
use crate::puzzles::corner::puzzle::CornerPuzzle;
use crate::puzzles::graph::puzzle::GraphPuzzle;
use crate::puzzles::graph::shape::Shape;
use crate::puzzles::tiles::puzzle::TilePuzzle;

#[derive(Clone, Debug, Default)]
pub(super) struct Scene {
    /// The width and height of the cells, without the frame.
    pub(super) extent: Point,
    /// The square cells that are no wall.
    pub(super) floor: Vec<Cell>,
    /// The cells of other forms.
    pub(super) wells: Vec<(Point, Form)>,
    /// Lines that show which cells are neighbours, where the cells do not touch.
    pub(super) links: Vec<[Point; 2]>,
    pub(super) gates: Vec<Cell>,
    pub(super) sprites: Vec<Sprite>,
    /// The sprites that have a goal, standing on it.
    pub(super) goal: Vec<Sprite>,
    /// Whether the goal is also outlined on the board itself.
    pub(super) marks_goal: bool,
    pub(super) motions: Vec<Motion>,
    /// The moves before each stage, its name and its purpose.
    pub(super) stages: Vec<(usize, String, String)>,
    /// With stages, the moves before each sprite comes into play, and before it is finished.
    pub(super) turns: Vec<[usize; 2]>,
}

#[derive(Clone, Debug)]
pub(super) struct Sprite {
    pub(super) origin: Point,
    pub(super) form: Form,
    /// Its cells, counted from the origin.
    pub(super) shape: Vec<Cell>,
    pub(super) face: Face,
    pub(super) colour: Colour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Squares,
    Hexagon,
    Disc,
}

#[derive(Clone, Debug)]
pub(super) enum Face {
    Number(u32),
    Letter(char),
    Word(String),
    Star,
    Plain,
}

/// One move: either one sprite along a path, or several abreast by one cell.
#[derive(Clone, Debug, Default)]
pub(super) struct Motion {
    pub(super) sprites: Vec<usize>,
    /// The displacement of each step.
    pub(super) path: Vec<Point>,
    /// The move as it is written.
    pub(super) text: String,
}

impl Scene {
    /// The moves must be legal.
    pub(super) fn new(puzzle: &Puzzle, moves: &Moves, metric: Metric, style: MoveStyle) -> Self {
        let mut scene = match puzzle {
            Puzzle::Tiles(puzzle) => Self::tiles(puzzle),
            Puzzle::Blocks(puzzle) => Self::blocks(puzzle),
            Puzzle::Corner(puzzle) => Self::corner(puzzle),
            Puzzle::Graph(puzzle) => Self::graph(puzzle),
        };
        let (mut tracker, mut split) =
            (Tracker::new(&scene, puzzle), moves.split(metric).into_iter());
        let Ok(()) = puzzle.for_each_written_move::<Infallible>(moves, metric, style, |word| {
            let steps = split.next().map(|one_move| tracker.follow(&one_move)).unwrap_or_default();
            let (mut sprites, mut path): (Vec<_>, Vec<_>) = steps.into_iter().unzip();
            sprites.dedup();
            if sprites.len() > 1 {
                path.truncate(1);
            }
            scene.motions.push(Motion { sprites, path, text: word.to_owned() });
            Ok(())
        });
        scene
    }

    fn open(size: Size, sprites: Vec<Sprite>, goal: Vec<Sprite>) -> Self {
        let (floor, end) = (size.cells().collect(), Cell::new(size.rows(), size.cols()));
        Self { extent: corner_of(end), floor, sprites, goal, marks_goal: true, ..Self::default() }
    }

    fn tiles(puzzle: &TilePuzzle) -> Self {
        let size = puzzle.size();
        let mut colours = vec![PLAIN; size.area()];
        for (place, &tile) in puzzle.goal().tiles().iter().filter(|&&t| t != 0).enumerate() {
            colours[tile as usize] = Colour::in_spectrum(place, size.area() - 2);
        }
        let [sprites, goal] = [puzzle.board(), puzzle.goal()].map(|board| {
            let tiles = size.cells().zip(board.tiles()).filter(|&(_, &tile)| tile != 0);
            tiles
                .map(|(at, &t)| {
                    let word = board.labels().map(|_| Face::Word(board.label(t).to_string()));
                    Sprite::single(
                        at,
                        word.unwrap_or(Face::Number(board.number(t))),
                        colours[t as usize],
                    )
                })
                .collect()
        });
        Self { marks_goal: false, ..Self::open(size, sprites, goal) }
    }

    fn blocks(puzzle: &BlockPuzzle) -> Self {
        // Like pieces share a colour, except that a jam of two kinds of car would be dull.
        let mut kinds = Vec::new();
        let mut sprite = |piece: &Piece| {
            let kind = (piece.shape(), puzzle.is_axis_locked().then_some(piece.label()));
            let colour = if puzzle.is_goal_piece(piece) {
                GOAL_PIECE
            } else if let Some(known) = kinds.iter().position(|known| *known == kind) {
                Colour::of_kind(known)
            } else {
                kinds.push(kind);
                Colour::of_kind(kinds.len() - 1)
            };
            let face = Face::Letter(piece.label());
            Sprite { shape: piece.shape(), ..Sprite::single(piece.origin(), face, colour) }
        };
        let sprites = puzzle.pieces().iter().map(&mut sprite).collect();
        let mut goal: Vec<_> = puzzle.targets().iter().map(&mut sprite).collect();
        if puzzle.matches_by_shape() {
            goal.iter_mut().for_each(|target| target.face = Face::Plain);
        }
        let cells = puzzle.size().cells();
        Self {
            floor: cells.clone().filter(|&cell| puzzle.floor(cell) != Floor::Wall).collect(),
            gates: cells.filter(|&cell| puzzle.floor(cell) == Floor::Gate).collect(),
            ..Self::open(puzzle.size(), sprites, goal)
        }
    }

    fn corner(puzzle: &CornerPuzzle) -> Self {
        let blanks: Vec<_> = puzzle.blanks().collect();
        let marked = |at| Sprite::single(at, Face::Star, GOAL_PIECE);
        let plain = |at| Sprite::single(at, Face::Plain, PLAIN);
        let tiles = puzzle.size().cells().filter(|cell| blanks.binary_search(cell).is_err());
        let sprites = tiles.map(|at| if at == puzzle.marked() { marked(at) } else { plain(at) });
        Self::open(puzzle.size(), sprites.collect(), vec![marked(puzzle.target())])
    }

    /// Tiles that the goal names are coloured, and the others plain.
    fn graph(puzzle: &GraphPuzzle) -> Self {
        let (graph, origins) = (puzzle.graph(), puzzle.graph().layout());
        let form = match graph.shape() {
            Shape::Rectangle | Shape::Torus => Form::Squares,
            Shape::Triangle | Shape::Hexagon => Form::Hexagon,
            Shape::Edges(_) => Form::Disc,
        };
        let mut named = Vec::new();
        for &tile in puzzle.goal().iter().flatten().filter(|&&tile| tile != 0) {
            named.extend((!named.contains(&tile)).then_some(tile));
        }
        let sprite = |(cell, tile): (usize, u8)| {
            let place = named.iter().position(|&other| other == tile);
            let colour = place.map_or(UNNAMED, |place| Colour::in_spectrum(place, named.len() - 1));
            let face = Face::Word(puzzle.labels()[usize::from(tile)].clone());
            (tile != 0).then(|| Sprite {
                origin: origins[cell],
                form,
                ..Sprite::single(graph.place(cell), face, colour)
            })
        };
        let sprites = graph.cells().zip(puzzle.tiles().iter().copied()).filter_map(sprite);
        let goal = graph.cells().filter_map(|cell| sprite((cell, puzzle.goal()[cell]?)));
        let mut scene = Self::open(puzzle.size(), sprites.collect(), goal.collect());
        scene.marks_goal = puzzle.goal().contains(&None);
        scene.floor =
            graph.cells().map(|cell| graph.place(cell)).filter(|_| form == Form::Squares).collect();
        if form != Form::Squares {
            scene.wells = origins.iter().map(|&origin| (origin, form)).collect();
            scene.extent = origins.iter().fold((0, 0), |(right, bottom), &(x, y)| {
                (right.max(x + UNIT), bottom.max(y + UNIT))
            });
        }
        let centre = |cell: usize| (origins[cell].0 + UNIT / 2, origins[cell].1 + UNIT / 2);
        for cell in graph.cells() {
            let (x, y) = centre(cell);
            let edges =
                graph.neighbours(cell).iter().filter(|&&next| form == Form::Disc && next < cell);
            scene.links.extend(edges.map(|&next| [(x, y), centre(next)]));
            // A torus has a notch in its frame wherever a tile can leave.
            let exits = Direction::ALL.into_iter().filter(|&way| {
                graph.toward(cell, way).is_some()
                    && puzzle.size().neighbour(graph.place(cell), way).is_none()
            });
            scene.links.extend(
                exits
                    .map(displacement)
                    .map(|(dx, dy)| [(x, y), (x + dx * 58 / 100, y + dy * 58 / 100)]),
            );
        }
        scene
    }
}

impl Sprite {
    fn single(origin: Cell, face: Face, colour: Colour) -> Self {
        Self {
            origin: corner_of(origin),
            form: Form::Squares,
            shape: vec![Cell::new(0, 0)],
            face,
            colour,
        }
    }
}

fn displacement(direction: Direction) -> Point {
    [(0, -UNIT), (-UNIT, 0), (UNIT, 0), (0, UNIT)][direction as usize]
}

/// Finds the sprite that each step moves.
struct Tracker {
    size: Size,
    /// Except for blocks, the sprite last seen on each cell.
    occupant: Vec<usize>,
    blank: Cell,
    /// For blocks, the labels of the sprites, which are sorted.
    labels: Vec<char>,
    /// Where each cell is drawn.
    origins: Vec<Point>,
}

impl Tracker {
    fn new(scene: &Scene, puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        let (mut blank, mut labels) = (Cell::new(0, 0), Vec::new());
        let mut origins: Vec<_> = size.cells().map(corner_of).collect();
        match puzzle {
            Puzzle::Tiles(puzzle) => blank = puzzle.board().blank(),
            Puzzle::Blocks(puzzle) => labels.extend(puzzle.pieces().iter().map(Piece::label)),
            Puzzle::Corner(_) => {}
            Puzzle::Graph(puzzle) => origins = puzzle.graph().layout(),
        }
        let sprite_on = |origin| scene.sprites.iter().position(|sprite| sprite.origin == origin);
        let occupant = origins.iter().map(|&origin| sprite_on(origin).unwrap_or(0)).collect();
        Self { size, occupant, blank, labels, origins }
    }

    fn follow(&mut self, moves: &Moves) -> Vec<(usize, Point)> {
        match moves {
            Moves::Tiles(steps) => steps.iter().map(|&step| self.move_blank(step)).collect(),
            Moves::Corner(steps) => steps.iter().map(|s| self.shift(s.from, s.direction)).collect(),
            Moves::Graph(steps) => {
                steps.iter().map(|step| self.carry(step.from, step.to)).collect()
            }
            Moves::Blocks(steps) => {
                let sprite = |label| self.labels.partition_point(|&other| other < label);
                steps
                    .iter()
                    .map(|step| (sprite(step.piece), displacement(step.direction)))
                    .collect()
            }
        }
    }

    fn carry(&mut self, from: usize, to: usize) -> (usize, Point) {
        self.occupant[to] = self.occupant[from];
        let (start, end) = (self.origins[from], self.origins[to]);
        (self.occupant[to], (end.0 - start.0, end.1 - start.1))
    }

    fn move_blank(&mut self, direction: Direction) -> (usize, Point) {
        self.blank = self.next(self.blank, direction);
        self.shift(self.blank, direction.opposite())
    }

    fn shift(&mut self, from: Cell, direction: Direction) -> (usize, Point) {
        self.carry(self.size.index(from), self.size.index(self.next(from, direction)))
    }

    fn next(&self, cell: Cell, direction: Direction) -> Cell {
        self.size.neighbour(cell, direction).expect("the moves have been replayed")
    }
}
