// Moves as the page keeps and shows them. The library decides what is legal, and finds the words.

import { type Metric, type Puzzle, splitMoves, verify } from "slidewise";

import type { Marks } from "./board";
import { displaced, sceneOf } from "./scene";

/** Steps name tiles, even if one is labelled `L` or `up`. */
export const BY_LABEL = { moves: "numbers" } as const;

export function after(position: Puzzle, steps: string[]): Puzzle {
  return steps.length > 0 ? verify(position, steps.join(" "), BY_LABEL).position : position;
}

/** One move before it is made: a sentence such as "Slide 12 left", and the marks that show it. */
export function announce(position: Puzzle, steps: string[], metric: Metric): Marks & { words: string } {
  const moves = splitMoves(position, steps.join(" "), { ...BY_LABEL, metric, as: "words" });
  const words = moves.map(({ text }) => text).join(". ");
  const [start, second, end] = [[], steps.slice(0, 1), steps].map((made) => sceneOf(after(position, made)));
  if (!start || !second || !end) return { words };
  const [from, to] = [displaced(start, second)[0]?.cells[0], displaced(second, start)[0]?.cells[0]];
  const short = (offset: number): number =>
    start.floor?.wraps && Math.abs(offset) > 1 ? -Math.sign(offset) : offset;
  const towards = from && to && { row: short(to.row - from.row), col: short(to.col - from.col) };
  return { words, marked: displaced(start, end), ghosts: displaced(end, start), towards };
}
