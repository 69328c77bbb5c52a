// A puzzle under construction. It need not be valid: the library says when it is.

import type { BlockPuzzle, Puzzle, TilePuzzle } from "slidewise";

import type { State } from "../address";
import { resizedBlocks } from "./block-draft";
import { orderedTiles, resizedTiles, type TileDraft } from "./tile-draft";

export type Draft = TileDraft | BlockPuzzle;

export const MAX_SIDE = 10;

export function emptyTiles(rows: number, cols: number): TileDraft {
  return resizedTiles({ family: "tiles", board: [], goal: orderedTiles(rows, cols) }, rows, cols);
}

export function emptyBlocks(rows: number, cols: number, axis_locked = false): BlockPuzzle {
  return resizedBlocks(
    { family: "blocks", board: [], goal: [], axis_locked, match_shape: false },
    rows,
    cols,
  );
}

export function sizeOf({ board }: Draft): [number, number] {
  return [board.length, [...(board[0] ?? [])].length];
}

export function resized(draft: Draft, rows: number, cols: number): Draft {
  return draft.family === "tiles" ? resizedTiles(draft, rows, cols) : resizedBlocks(draft, rows, cols);
}

export function isEditable(puzzle: Puzzle): puzzle is TilePuzzle | BlockPuzzle {
  const isDraft = (puzzle.family === "tiles" && !puzzle.labels) || puzzle.family === "blocks";
  return isDraft && Math.max(...sizeOf(puzzle)) <= MAX_SIDE;
}

/** An empty draft of the same kind and size. */
export function emptyLike(like: Puzzle | Draft): Draft {
  if (like.family !== "tiles" && like.family !== "blocks") return emptyTiles(4, 4);
  const [rows, cols] = sizeOf(like).map((side) => Math.min(side, MAX_SIDE)) as [number, number];
  return like.family === "tiles" ? emptyTiles(rows, cols) : emptyBlocks(rows, cols, like.axis_locked);
}

/** The changes that open the editor on a draft. */
export function editing(draft: Draft): Partial<State> {
  return { draft: JSON.stringify(draft) };
}

/** The draft in the address, which anyone may have written. Any other text stands for a new one. */
export function parseDraft(text: string): Draft {
  try {
    const given = JSON.parse(text) as Draft;
    const [rows, cols] = sizeOf(given);
    const isKnown = given.family === "tiles" || given.family === "blocks";
    return isKnown && rows && cols && Math.max(rows, cols) <= MAX_SIDE
      ? resized(given, rows, cols)
      : emptyTiles(4, 4);
  } catch {
    return emptyTiles(4, 4);
  }
}
