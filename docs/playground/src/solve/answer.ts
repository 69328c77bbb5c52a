import { type Move, splitMoves, type Stage, verify } from "slidewise";

import { type Subject, unlessRefused } from "../puzzle/subject";

/** The player replays the moves on the page's own thread, so their number is bounded. */
const MAX_MOVES = 10_000;

/** A solution to follow. */
export interface Answer {
  /** In the default notation. */
  text: string;
  length: number;
  /** They are absent if there are too many. */
  moves?: Move[];
  stages?: Stage[];
}

/** The answer that a text is, if it solves the puzzle. It may come from a link, which anyone can write. */
export function answerOf({ puzzle, metric }: Subject, text: string | undefined): Answer | undefined {
  const replay = text === undefined ? undefined : unlessRefused(() => verify(puzzle, text, { metric }));
  if (text === undefined || !replay?.solved) return undefined;
  const { length } = replay;
  const moves = length <= MAX_MOVES ? splitMoves(puzzle, text, { metric, as: "numbers" }) : undefined;
  return { text, length, moves };
}

export function stepsOf(moves: Move[]): string[] {
  return moves.flatMap(({ steps }) => steps);
}
