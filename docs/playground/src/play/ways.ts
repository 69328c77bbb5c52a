// Where a piece can go. The library decides what is legal.

import { type Cell, type Puzzle, splitMoves } from "slidewise";

import { exits } from "../board/floor";
import { after } from "../board/moves";
import { type Piece, sameCell, type Scene, sceneOf } from "../board/scene";
import { unlessRefused } from "../puzzle/subject";

export const DIRECTIONS = {
  U: { row: -1, col: 0 },
  D: { row: 1, col: 0 },
  L: { row: 0, col: -1 },
  R: { row: 0, col: 1 },
} satisfies Record<string, Cell>;

export interface Stand {
  position: Puzzle;
  scene: Scene;
}

/** A legal way for a piece to go one cell, and how the board stands after it. */
export interface Way extends Stand {
  /** How far it sets off on the page, and where its first cell ends. They differ on a torus. */
  towards: Cell;
  to: Cell;
  steps: string[];
}

/** The single steps of some moves, if they are legal. For tiles, a letter moves the tile. */
export function stepsOf(position: Puzzle, moves: string): string[] | undefined {
  const style = position.family === "graph" ? "numbers" : "tile";
  const split = unlessRefused(() => splitMoves(position, moves, { moves: style, as: "numbers" }));
  return split?.flatMap(({ steps }) => steps);
}

export function pieceAt({ pieces }: Scene, at: Cell): Piece | undefined {
  return pieces.find(({ cells }) => sameCell(cells[0], at));
}

/** The moves that might take a piece one cell. A tile pushes those between it and the gap. */
function candidates(
  { position, scene: { floor } }: Stand,
  { id, cells: [at] }: Piece,
): [string, Cell, Cell][] {
  const from = floor?.spots.find((spot) => sameCell(spot.at, at));
  if (floor && from)
    return exits(floor, from).map(({ to, towards }) => [`${from.name}>${to.name}`, towards, to.at]);
  const name = position.family === "corner" ? `r${at.row + 1}c${at.col + 1}` : id;
  return Object.entries(DIRECTIONS).map(([letter, towards]) => [
    position.family === "tiles" ? id : `${name}:${letter}`,
    towards,
    { row: at.row + towards.row, col: at.col + towards.col },
  ]);
}

export function waysOf(stand: Stand, piece: Piece): Way[] {
  return candidates(stand, piece).flatMap(([move, towards, to]) => {
    const steps = stepsOf(stand.position, move);
    const position = after(stand.position, steps ?? []);
    const scene = steps && sceneOf(position);
    return steps && scene && pieceAt(scene, to)?.id === piece.id
      ? { towards, to, steps, position, scene }
      : [];
  });
}

/** How much of a vector points along a way, as a share of that way. */
export function share({ towards }: Way, { row, col }: Cell): number {
  return (towards.row * row + towards.col * col) / (towards.row ** 2 + towards.col ** 2);
}

/** The way that is nearest to a vector's direction, of those that it takes by more than a share. */
export function wayAlong(ways: Way[], vector: Cell, least: number): Way | undefined {
  const along = (way: Way): number => share(way, vector) * Math.hypot(way.towards.row, way.towards.col);
  return ways.filter((way) => share(way, vector) > least).sort((one, other) => along(other) - along(one))[0];
}
