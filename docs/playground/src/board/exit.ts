import type { Cell } from "slidewise";

/** A gap in the frame, beside a cell. */
export interface Exit {
  cell: Cell;
  towards: Cell;
}

/** Where a car drives out, if its place in the goal ends at the frame. */
export function exitOf(cells: [Cell, ...Cell[]], rows: number, cols: number): Exit | undefined {
  const [first, last = first] = [cells[0], cells.at(-1)];
  const [row, col] = [Math.sign(last.row - first.row), Math.sign(last.col - first.col)];
  if (Math.abs(row) + Math.abs(col) !== 1) return undefined;
  if (last.row + row === rows || last.col + col === cols) return { cell: last, towards: { row, col } };
  const isAtStart = first.row - row < 0 || first.col - col < 0;
  return isAtStart ? { cell: first, towards: { row: -row, col: -col } } : undefined;
}
