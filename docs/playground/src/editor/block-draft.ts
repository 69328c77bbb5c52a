// Blocks as they are drawn.

import type { BlockPuzzle, Cell } from "slidewise";

import { allCells, sameCell } from "../board/scene";

const LABELS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"];

export function symbolAt(grid: string[], { row, col }: Cell): string {
  return [...(grid[row] ?? "")][col] ?? ".";
}

export function isLabel(symbol: string): boolean {
  return !".#-".includes(symbol);
}

function cellsOf(grid: string[]): Cell[] {
  return allCells(grid.length, [...(grid[0] ?? "")].length);
}

function written(grid: string[], cells: Cell[], symbol: string): string[] {
  const isWritten = (cell: Cell): boolean => cells.some((other) => sameCell(cell, other));
  return grid.map((text, row) =>
    [...text].map((old, col) => (isWritten({ row, col }) ? symbol : old)).join(""),
  );
}

function labelsOn(grid: string[], cells: Cell[]): string[] {
  return cells.map((cell) => symbolAt(grid, cell)).filter(isLabel);
}

export function without(grid: string[], labels: string[]): string[] {
  return labels.reduce((rest, label) => rest.map((row) => row.replaceAll(label, ".")), grid);
}

/** The same blocks on a floor of another size. A piece or a goal that no longer fits goes as a whole. */
export function resizedBlocks(draft: BlockPuzzle, rows: number, cols: number): BlockPuzzle {
  const cut = (grid: string[]): string[] =>
    labelsOn(
      grid,
      cellsOf(grid).filter(({ row, col }) => row >= rows || col >= cols),
    );
  const fit = (grid: string[]): string[] =>
    Array.from({ length: rows }, (_, row) =>
      [...(grid[row] ?? "").padEnd(2 * cols, ".")].slice(0, cols).join(""),
    );
  const { board, goal } = draft;
  return {
    ...draft,
    board: fit(without(board, cut(board))),
    goal: fit(without(goal, [...cut(board), ...cut(goal)])),
    gates: draft.gates?.filter(({ row, col }) => row < rows && col < cols),
  };
}

/** Puts a wall, a gate or bare floor on some cells, and takes away the pieces that it touches. */
export function floored(draft: BlockPuzzle, cells: Cell[], symbol: string): BlockPuzzle {
  const touched = labelsOn(draft.board, cells);
  return {
    ...draft,
    board: written(without(draft.board, touched), cells, symbol),
    goal: without(draft.goal, touched),
    gates: draft.gates?.filter((gate) => !cells.some((cell) => sameCell(gate, cell))),
  };
}

/** Makes some cells a piece, or part of the one on `from`. It is `undefined` if anything else is in the way. */
export function drawn(draft: BlockPuzzle, from: Cell, cells: Cell[]): BlockPuzzle | undefined {
  const own = labelsOn(draft.board, [from])[0];
  const label = own ?? LABELS.find((free) => !draft.board.some((row) => row.includes(free)));
  const under = cells.map((cell) => symbolAt(draft.board, cell));
  if (!label || under.some((symbol) => symbol !== "." && symbol !== own)) return undefined;
  // A piece that changes its shape loses its place in the goal.
  const goal = under.includes(".") ? without(draft.goal, [label]) : draft.goal;
  return { ...draft, board: written(draft.board, cells, label), goal };
}

/** Gives the piece on `held` the place in the goal where that cell lies on `to`, or the nearest that fits. */
export function aimed(draft: BlockPuzzle, held: Cell, to: Cell): BlockPuzzle {
  const [all, label] = [cellsOf(draft.board), symbolAt(draft.board, held)];
  const own = all.filter((cell) => symbolAt(draft.board, cell) === label);
  const shift = (axis: keyof Cell): number => {
    const [places, last] = [own.map((cell) => cell[axis]), all.at(-1)?.[axis] ?? 0];
    return Math.max(-Math.min(...places), Math.min(to[axis] - held[axis], last - Math.max(...places)));
  };
  const cells = own.map(({ row, col }) => ({ row: row + shift("row"), col: col + shift("col") }));
  return {
    ...draft,
    goal: written(without(draft.goal, [label, ...labelsOn(draft.goal, cells)]), cells, label),
  };
}
