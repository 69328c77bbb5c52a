// Numbered tiles as they are entered.

import { type Cell, read } from "slidewise";

import { sameCell } from "../board/scene";
import { unlessRefused } from "../puzzle/subject";

type Numbers = (number | null)[][];

export interface TileDraft {
  family: "tiles";
  /** 0 is the gap, and `null` a cell that is still to be entered. No number stands twice. */
  board: Numbers;
  goal: number[][];
}

export const GOALS = { last: "Gap last", first: "Gap first", snail: "Snail" };

function grid<T>(rows: number, cols: number, value: (row: number, col: number) => T): T[][] {
  return Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => value(row, col)));
}

export function orderedTiles(rows: number, cols: number): number[][] {
  return grid(rows, cols, (row, col) => (row * cols + col + 1) % (rows * cols));
}

/** One of the `GOALS` in the size of a grid. */
export function namedGoal(name: string, rows: number, cols: number): number[][] {
  const board = orderedTiles(rows, cols);
  const puzzle = unlessRefused(() => read(board.flat(), { rows, cols, goal: name })[0].puzzle);
  return puzzle?.family === "tiles" ? puzzle.goal : board;
}

/** Which of the `GOALS` a draft has, if any. */
export function goalName({ goal }: TileDraft): string | undefined {
  return Object.keys(GOALS).find(
    (name) => String(namedGoal(name, goal.length, goal[0]?.length ?? 0)) === String(goal),
  );
}

/** The numbers in their cells of another grid. Those that it lacks, or that stand twice, are left open. */
function fitted(numbers: Numbers, rows: number, cols: number): Numbers {
  const cut = grid(rows, cols, (row, col) => numbers[row]?.[col] ?? null);
  const isSound = (tile: number): boolean =>
    Number.isInteger(tile) &&
    tile >= 0 &&
    tile < rows * cols &&
    cut.flat().filter((other) => other === tile).length === 1;
  return cut.map((row) => row.map((tile) => (tile !== null && isSound(tile) ? tile : null)));
}

export function resizedTiles(draft: TileDraft, rows: number, cols: number): TileDraft {
  const isWhole =
    draft.goal.flat().length === rows * cols && !fitted(draft.goal, rows, cols).flat().includes(null);
  const goal = isWhole ? draft.goal : namedGoal(goalName(draft) ?? "last", rows, cols);
  return { family: "tiles", board: fitted(draft.board, rows, cols), goal };
}

export function swapped<T>(numbers: T[][], one: Cell, other: Cell): T[][] {
  const source = (cell: Cell): Cell => (sameCell(cell, one) ? other : sameCell(cell, other) ? one : cell);
  const at = ({ row, col }: Cell): T => numbers[row]?.[col] as T;
  return numbers.map((tiles, row) => tiles.map((_, col) => at(source({ row, col }))));
}

/** Puts a number in a cell. If it stood elsewhere, what this cell held goes there. */
export function entered<T extends number | null>(numbers: T[][], cell: Cell, tile: T): T[][] {
  const old = numbers[cell.row]?.[cell.col] as T;
  return numbers.map((tiles, row) =>
    tiles.map((other, col) => (sameCell(cell, { row, col }) ? tile : other === tile ? old : other)),
  );
}
