//! Moves on a puzzle, as a picture or a page.

use crate::base::geometry::Size;
use crate::base::metric::Metric;
use crate::base::text::counted;
use crate::notation::write::MoveStyle;
use crate::picture::html::html_page;
use crate::picture::scene::Scene;
use crate::picture::svg::svg_picture;
use crate::puzzles::any::{Moves, Puzzle, ReplayError};
use crate::puzzles::graph::puzzle::GraphPuzzle;
use crate::puzzles::tiles::method::Stage;

/// Beyond 64 × 64 a tile is too small to see.
const MAX_CELLS: usize = 4096;
const MAX_HTML_STEPS: usize = 1_000_000;
/// A picture cannot be scrubbed, and this is already minutes of rapid play.
const MAX_SVG_STEPS: usize = 5000;

/// Moves on a puzzle, ready to be drawn. The same input always gives the same bytes.
///
/// ```
/// use slidewise_core::{Animation, Direction::*, Metric, MoveStyle, Moves, Puzzle};
///
/// let puzzle: Puzzle = "1 2 3/0 4 5".parse()?;
/// let moves = Moves::Tiles(vec![Right, Right]);
/// let animation = Animation::new(&puzzle, &moves, Metric::Step, MoveStyle::Blank)?;
/// let animation = animation.title("Two to go");
/// assert!(animation.svg()?.starts_with("<svg"));
/// assert!(animation.html()?.contains("<h1>Two to go</h1>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Animation {
    pub(super) scene: Scene,
    title: String,
    caption: String,
    legend: String,
}

/// Why moves cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// One of the moves is illegal.
    #[error(transparent)]
    Replay(#[from] ReplayError),
    /// The board has too many cells to be seen.
    #[error("a {0} board is too large to draw; the limit is {MAX_CELLS} cells")]
    TooLarge(Size),
    /// There are too many steps for the format.
    #[error("{steps} steps are too many to animate; the limit for this format is {limit}")]
    TooLong {
        /// The steps of one cell in the moves.
        steps: usize,
        /// The most that the format takes.
        limit: usize,
    },
}

impl Animation {
    /// Checks that a puzzle can be drawn, before any time is spent on solving it.
    pub fn check(puzzle: &Puzzle) -> Result<(), PictureError> {
        let size = puzzle.size();
        if size.area() <= MAX_CELLS { Ok(()) } else { Err(PictureError::TooLarge(size)) }
    }

    /// An animation of any legal moves, counted in `metric` and written in `style`.
    pub fn new(
        puzzle: &Puzzle,
        moves: &Moves,
        metric: Metric,
        style: MoveStyle,
    ) -> Result<Self, PictureError> {
        Self::check(puzzle)?;
        puzzle.replay(moves)?;
        let scene = Scene::new(puzzle, moves, metric, style);
        Ok(Self {
            title: counted(scene.motions.len(), "move"),
            caption: match puzzle.as_graph().map(GraphPuzzle::graph) {
                Some(graph) => {
                    format!("{} of {}", graph.shape(), counted(graph.cells().len(), "cell"))
                }
                None => format!("{} {}", puzzle.size(), puzzle.family()),
            },
            legend: String::new(),
            scene,
        })
    }

    /// The heading, as plain text. By default it is the number of moves.
    #[must_use]
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// A line that describes the puzzle, as plain text. By default it is its size and family.
    #[must_use]
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Plain text for the page to show under its list of moves, such as what the letters mean.
    #[must_use]
    pub fn legend(self, legend: impl Into<String>) -> Self {
        Self { legend: legend.into(), ..self }
    }

    /// Shows the [stages](Puzzle::stages) of these moves: each by its name, with the tiles in play
    /// marked and the finished ones dimmed.
    #[must_use]
    pub fn stages(mut self, stages: &[Stage]) -> Self {
        let start = stages.first().and_then(|first| first.position.as_tiles());
        let (tiles, end) = (start.iter().flat_map(|p| p.board().tiles()), self.scene.motions.len());
        let turn = |tile: &u32| {
            let finished = stages.iter().find(|stage| stage.subgoal.finished.contains(tile));
            let in_play = stages.iter().find(|stage| stage.subgoal.tiles.contains(tile));
            [in_play.or(finished), finished].map(|stage| stage.map_or(end, |s| s.start.min(end)))
        };
        self.scene.turns = tiles.filter(|&&tile| tile != 0).map(turn).collect();
        let named = |s: &Stage| (s.start, s.subgoal.name.clone(), s.subgoal.purpose.clone());
        self.scene.stages = stages.iter().map(named).collect();
        self
    }

    /// A self-contained web page with a player, for up to 1,000,000 steps.
    pub fn html(&self) -> Result<String, PictureError> {
        self.within(MAX_HTML_STEPS)
            .map(|scene| html_page(scene, &self.title, &self.caption, &self.legend))
    }

    /// A looping SVG picture that needs no script, for up to 5,000 steps.
    pub fn svg(&self) -> Result<String, PictureError> {
        self.within(MAX_SVG_STEPS).map(|scene| svg_picture(scene, &self.title, &self.caption))
    }

    fn within(&self, limit: usize) -> Result<&Scene, PictureError> {
        let motions = self.scene.motions.iter();
        let steps = motions.map(|motion| motion.sprites.len() * motion.path.len()).sum();
        if steps <= limit { Ok(&self.scene) } else { Err(PictureError::TooLong { steps, limit }) }
    }
}
