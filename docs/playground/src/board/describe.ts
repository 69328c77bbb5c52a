import type { Cell } from "slidewise";

import { placeName, sameCell, type Scene } from "./scene";

/** The board row by row, for a screen reader. */
export function describe(scene: Scene): string {
  const { rows, cols, pieces, walls, targets, floor, exit } = scene;
  const goals = targets.map(({ name, cells }) => `. Goal: ${name} at ${placeName(scene, cells[0])}`);
  if (exit) goals.push(`. The exit is beside ${placeName(scene, exit.cell)}`);
  if (floor) {
    const on = (at: Cell): string => pieces.find(({ cells }) => sameCell(cells[0], at))?.name ?? "empty";
    return floor.spots.map(({ at }) => `${placeName(scene, at)}: ${on(at)}`).join("; ") + goals.join("");
  }
  const grid = Array.from({ length: rows }, () => Array<string>(cols).fill("empty"));
  for (const { cells, face } of [...pieces, { cells: walls, face: "wall" }]) {
    for (const { row, col } of cells) grid[row]?.splice(col, 1, face || "tile");
  }
  return grid.map((row) => row.join(" ")).join("; ") + goals.join("");
}
