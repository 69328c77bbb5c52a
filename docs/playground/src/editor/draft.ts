// A puzzle under construction. It need not be valid: the library says when it is.

import { type BlockPuzzle, type Cell, type Puzzle, read, type TilePuzzle } from "slidewise";

import { allCells, sameCell } from "../board/scene";

export type Draft = TilePuzzle | BlockPuzzle;
export type Layer = "board" | "goal";

export const MAX_SIDE = 10;
const LABELS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"];

export function solvedTiles(rows: number, cols: number): TilePuzzle {
  const goal = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => (row * cols + col + 1) % (rows * cols)),
  );
  return { family: "tiles", board: goal, goal };
}

/** The same blocks on a floor of another size. */
export function resized(draft: BlockPuzzle, rows: number, cols: number): BlockPuzzle {
  const fit = (grid: string[]): string[] =>
    Array.from({ length: rows }, (_, row) =>
      [...(grid[row] ?? "").padEnd(2 * cols, ".")].slice(0, cols).join(""),
    );
  const gates = draft.gates?.filter(({ row, col }) => row < rows && col < cols);
  return { ...draft, board: fit(draft.board), goal: fit(draft.goal), gates };
}

export function emptyBlocks(rows: number, cols: number): BlockPuzzle {
  return resized(
    { family: "blocks", board: [], goal: [], axis_locked: false, match_shape: false },
    rows,
    cols,
  );
}

export function sizeOf({ board }: Draft): [number, number] {
  return [board.length, [...(board[0] ?? [])].length];
}

/** A draft that starts from a puzzle, if the editor can show it. */
export function draftOf(puzzle?: Puzzle): Draft {
  const isDraft = (puzzle?.family === "tiles" && !puzzle.labels) || puzzle?.family === "blocks";
  return isDraft && Math.max(...sizeOf(puzzle)) <= MAX_SIDE ? puzzle : solvedTiles(3, 3);
}

/** The draft in the address, which anyone may have written. */
export function parseDraft(text: string): Draft {
  try {
    const given = JSON.parse(text) as Puzzle;
    if (given.family !== "blocks") return draftOf(read(text)[0].puzzle);
    const [rows, cols] = sizeOf(given);
    return rows && cols && Math.max(rows, cols) <= MAX_SIDE ? resized(given, rows, cols) : draftOf();
  } catch {
    return draftOf();
  }
}

export function swapped(draft: TilePuzzle, layer: Layer, one: Cell, other: Cell): TilePuzzle {
  const at = ({ row, col }: Cell): number => draft[layer][row]?.[col] ?? 0;
  const after = (cell: Cell): number => at(sameCell(cell, one) ? other : sameCell(cell, other) ? one : cell);
  return { ...draft, [layer]: draft[layer].map((tiles, row) => tiles.map((_, col) => after({ row, col }))) };
}

export function symbolAt(grid: string[], { row, col }: Cell): string {
  return [...(grid[row] ?? "")][col] ?? ".";
}

export function isLabel(symbol: string): boolean {
  return !".#-".includes(symbol);
}

export function freeLabel({ board }: BlockPuzzle): string | undefined {
  return LABELS.find((label) => !board.some((row) => row.includes(label)));
}

function written(grid: string[], cells: Cell[], symbol: string): string[] {
  const isWritten = (cell: Cell): boolean => cells.some((other) => sameCell(cell, other));
  return grid.map((text, row) =>
    [...text].map((old, col) => (isWritten({ row, col }) ? symbol : old)).join(""),
  );
}

function without(grid: string[], label: string): string[] {
  return grid.map((row) => row.replaceAll(label, "."));
}

/** Draws on one cell. A piece that changes its shape loses its place in the goal. */
export function painted(draft: BlockPuzzle, cell: Cell, symbol: string): BlockPuzzle {
  const old = symbolAt(draft.board, cell);
  if (old === symbol) return draft;
  const goal = [old, symbol].filter(isLabel).reduce(without, draft.goal);
  return {
    ...draft,
    board: written(draft.board, [cell], symbol),
    goal: isLabel(symbolAt(goal, cell)) ? goal : written(goal, [cell], "."),
    gates: draft.gates?.filter((gate) => !sameCell(gate, cell)),
  };
}

/** Gives a piece the goal in which its cell `held` lies on `to`, if it fits there. */
export function aimed(draft: BlockPuzzle, held: Cell, to: Cell): BlockPuzzle {
  const label = symbolAt(draft.board, held);
  const [rows, cols] = sizeOf(draft);
  const cells = allCells(rows, cols)
    .filter((cell) => symbolAt(draft.board, cell) === label)
    .map(({ row, col }) => ({ row: row + to.row - held.row, col: col + to.col - held.col }));
  const fits = cells.every(({ row, col }) => row >= 0 && col >= 0 && row < rows && col < cols);
  const others = cells.map((cell) => symbolAt(draft.goal, cell)).filter(isLabel);
  return fits
    ? { ...draft, goal: written([label, ...others].reduce(without, draft.goal), cells, label) }
    : draft;
}
