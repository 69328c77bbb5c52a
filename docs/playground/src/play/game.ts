// The game in the address: its steps, and the gestures that made them.

import { type Puzzle, splitMoves, verify } from "slidewise";

import type { State } from "../address";
import { BY_LABEL } from "../board/moves";
import { type Subject, unlessRefused } from "../puzzle/subject";

export interface Game {
  /** The steps of each gesture, which Undo takes back together. */
  turns: string[][];
  /** The number of moves in the puzzle's metric. */
  length: number;
  position: Puzzle;
  solved: boolean;
}

export function gameOf({ puzzle, metric }: Subject, state: State): Game {
  const moves = unlessRefused(() => splitMoves(puzzle, state.played, { metric, ...BY_LABEL })) ?? [];
  const steps = moves.flatMap((move) => move.steps);
  const { position, solved } = verify(puzzle, steps.join(" "), BY_LABEL);
  const sizes = state.turns.split("-").map(Number);
  const fits =
    sizes.every((size) => Number.isInteger(size) && size > 0) &&
    sizes.reduce((sum, size) => sum + size) === steps.length;
  // A link that does not give the gestures has one for each move.
  const turns = fits ? sizes.map((size) => steps.splice(0, size)) : moves.map((move) => move.steps);
  return { turns, length: moves.length, position, solved };
}

export function withTurns(turns: string[][]): Partial<State> {
  return { played: turns.flat().join(" "), turns: turns.map(({ length }) => length).join("-") };
}
