// What is drawn on a board to say where things go.

import type { JSX } from "preact";
import type { Cell } from "slidewise";

import type { Exit } from "./exit";
import { UNIT } from "./outline";
import type { Piece } from "./scene";

/** Moves the origin to the middle of a cell, and turns the x axis along a way. */
function facing({ row, col }: Cell, towards: Cell): string {
  const degrees = (Math.atan2(towards.row, towards.col) * 180) / Math.PI;
  return `translate(${(col + 0.5) * UNIT} ${(row + 0.5) * UNIT}) rotate(${degrees})`;
}

/** The middle of those cells that are farthest along a way. */
export function front(cells: Cell[], towards: Cell): Cell {
  const along = ({ row, col }: Cell): number => row * towards.row + col * towards.col;
  const leading = cells.filter((cell) => along(cell) === Math.max(...cells.map(along)));
  const mean = (axis: keyof Cell): number => leading.reduce((sum, at) => sum + at[axis], 0) / leading.length;
  return { row: mean("row"), col: mean("col") };
}

/** An arrow on a disc, `ahead` of the middle of a cell by a share of its side. */
export function Arrow({ at, towards, ahead = 0 }: { at: Cell; towards: Cell; ahead?: number }): JSX.Element {
  return (
    <g class="arrow" transform={`${facing(at, towards)} translate(${ahead * UNIT})`}>
      <circle r="20" />
      <path d="M-10 0h19m-8-9l9 9-9 9" />
    </g>
  );
}

export function ExitSign({ cell, towards }: Exit): JSX.Element {
  return (
    <g class="exit" transform={facing(cell, towards)}>
      <path class="well" d="M46-46h25v92h-25z" />
      <text y="9" transform={towards.col < 0 ? "rotate(180)" : undefined}>
        EXIT
      </text>
      <path class="chevrons" d="M57-34l8 9-8 9m0 7l8 9-8 9m0 7l8 9-8 9" />
    </g>
  );
}

/** The colour and the letter of a place in the goal, which show above whatever stands on it. */
export function Tag({ cells, colour, face }: Piece): JSX.Element {
  const [x, y] = [cells[0].col * UNIT + 17, cells[0].row * UNIT + 17];
  return (
    <g class="tag" style={{ "--colour": colour }}>
      <circle cx={x} cy={y} r="16" />
      <text x={x} y={y + 7} font-size={Math.min(20, 34 / face.length)}>
        {face}
      </text>
    </g>
  );
}
