//! Cells with one label are like tiles or one rigid piece, whichever gives a valid puzzle.

use crate::base::geometry::{Cell, Direction};
use crate::puzzles::blocks::puzzle::{BlockPuzzle, Floor, Piece};
use crate::puzzles::graph::shape::Shape;
use crate::read::draft::{Grid, Reading};
use crate::read::error::Result;
use crate::read::families::blocks::blocks;
use crate::read::families::labelled::labelled;
use crate::read::families::numbered::{fault, is_mostly_numbers};
use crate::read::interpret::marks::{Mark, Marked};
use crate::read::rules::Rules;
use crate::read::spelling::Blank;

pub(crate) const TILES_OR_BLOCKS: &str = "cells with one label can be like tiles (option \
    `notation = tiles`), or one rigid piece (option `notation = blocks`)";

pub(crate) const FOR_LIKE_TILES: &str = "; for like tiles, write `shape: rectangle` first";

/// Where both are valid, pieces are rigid. Numbers with one blank are tiles, and so is a board
/// whose goal says where the blanks end, or one on which a rigid piece could never move.
pub(crate) fn tiles_or_blocks(marked: &Marked, goal: &Grid) -> Result<Reading> {
    let (board, tiles) = (marked.board, labelled(marked, Shape::Rectangle));
    if tiles.as_ref().is_ok_and(|tiles| tiles.puzzle.as_tiles().is_some()) {
        return tiles;
    }
    let (blocks, blanks) = (blocks(marked, Rules::none()), marked.blanks());
    let (is_whole, has_stars) = (!marked.end.contains(&Mark::Anything), marked.has_wildcards());
    // Characters with dots for the empty cells are the stored text of blocks.
    let is_dotted = marked.blank == Some(Blank::Dot);
    let is_block_text = is_dotted && board.is_spelled && !has_stars;
    let has_tiles = marked.has_numbers() && marked.has_distinct_labels() && !is_dotted;
    let is_meant = |puzzle: &&BlockPuzzle| {
        let mut rigid = puzzle.pieces().iter().filter(|piece| piece.cells().len() > 1);
        let is_frozen = |piece: &Piece| !can_move(piece, puzzle, blanks);
        match rigid.clone().next() {
            None => !has_tiles && (is_whole || !has_stars && tiles.is_err()),
            Some(_) => !has_stars || !marked.end.contains(&Mark::Blank) && !rigid.any(is_frozen),
        }
    };
    let puzzle = blocks.as_ref().ok().and_then(|blocks| blocks.puzzle.as_blocks());
    let has_numbers = marked.has_numbers() && !is_block_text && (is_whole || has_stars);
    match (&tiles, puzzle.filter(is_meant)) {
        (Ok(_), Some(_)) if has_numbers && blanks == 1 => tiles,
        (Ok(_), Some(_)) if has_stars && blanks == 1 => Err(board.at().ambiguity(TILES_OR_BLOCKS)),
        (_, Some(_)) => blocks,
        (Ok(_), None)
            if is_block_text && is_whole && blanks > 1 && marked.has_connected_labels() =>
        {
            blocks.map_err(|error| error.adding(FOR_LIKE_TILES))
        }
        (Ok(_), None) => tiles,
        (Err(_), None) => {
            let open = |marks: &[Mark]| marks.iter().filter(|mark| mark.label().is_none()).count();
            let is_open = is_block_text || !has_stars && open(&marked.end) > open(&marked.start);
            // A grid of distinct numbers shows what the other should have been.
            match [board, goal].map(|grid| is_mostly_numbers(grid).then(|| fault(grid))) {
                [Some(Some(fault)), Some(None)] => Err(fault),
                [Some(None), Some(Some(fault))] if is_whole => Err(fault),
                _ if is_open && !has_tiles && blocks.is_err() => blocks,
                _ => tiles,
            }
        }
    }
}

/// Whether the piece has room for a step, and enough empty cells exist, wherever they are.
fn can_move(piece: &Piece, puzzle: &BlockPuzzle, blanks: usize) -> bool {
    Direction::ALL.into_iter().any(|direction| {
        let next = |&cell: &Cell| puzzle.size().neighbour(cell, direction);
        let is_new = |cell: &Cell| piece.cells().binary_search(cell).is_err();
        let is_floor = |cell: Option<Cell>| cell.is_some_and(|c| puzzle.floor(c) != Floor::Wall);
        piece.cells().iter().map(next).all(is_floor)
            && piece.cells().iter().filter_map(next).filter(is_new).count() <= blanks
    })
}
