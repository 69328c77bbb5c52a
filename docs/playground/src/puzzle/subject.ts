// From the text and choices in the address to the puzzle that the tabs work on.

import { type Metric, type Puzzle, read, type Reading, SlidewiseError } from "slidewise";

import { NO_SETTINGS, RESTART, type State, within } from "../address";
import type { Address } from "../history";

/** Text is read on the page's own thread, so its length is bounded. */
const MAX_CHARACTERS = 100_000;
const MAX_CORRECTION = 3;

export interface Subject extends Reading {
  /** The chosen metric, if the puzzle has it, and otherwise its default. */
  metric: Metric;
  /** Every puzzle of the text, and this one's place among them. */
  all: Puzzle[];
  index: number;
  /** The same for the same puzzle and metric. */
  id: string;
}

export interface TabProps extends Address {
  subject: Subject;
}

/** The result of a call to the library, or the error with which it refused. */
export function attempt<T>(call: () => T): T | SlidewiseError {
  try {
    return call();
  } catch (error) {
    if (error instanceof SlidewiseError) return error;
    throw error;
  }
}

/** The result of a call to the library, unless it refused. */
export function unlessRefused<T>(call: () => T): T | undefined {
  const result = attempt(call);
  return result instanceof SlidewiseError ? undefined : result;
}

/** The changes that put a puzzle or fixture in place, whatever was assumed about the last one. */
export function opening(input: Puzzle | string): Partial<State> {
  const [{ puzzle, text, goal }, second] = read(input);
  const fresh = { ...RESTART, ...NO_SETTINGS };
  if (second && typeof input === "string") return { ...fresh, puzzle: input };
  if (puzzle.family !== "tiles" || puzzle.labels || puzzle.board.length === 1) {
    return { ...fresh, puzzle: text };
  }
  const width = String(Math.max(...puzzle.board.flat())).length;
  const rows = puzzle.board.map((row) => row.map((tile) => String(tile).padStart(width)).join(" "));
  return { ...fresh, puzzle: rows.join("\n"), goal: goal === "last" ? "" : (goal ?? "") };
}

/** The changes for a new text. Only a correction of a few characters leaves it the same puzzle. */
export function retyped(old: string, puzzle: string): Partial<State> {
  const shorter = Math.min(old.length, puzzle.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === puzzle[start]) start++;
  while (start + end < shorter && old.at(-1 - end) === puzzle.at(-1 - end)) end++;
  const touched = Math.max(old.length, puzzle.length) - start - end;
  return { ...RESTART, ...((touched > MAX_CORRECTION || !puzzle.trim()) && NO_SETTINGS), puzzle };
}

export function takesGoal({ family }: Puzzle): boolean {
  return family !== "blocks" && family !== "corner";
}

export function subjectOf(state: State): Subject | SlidewiseError {
  if (state.puzzle.length > MAX_CHARACTERS) {
    return new SlidewiseError(
      `the playground reads at most ${MAX_CHARACTERS.toLocaleString("en")} characters`,
    );
  }
  const options = {
    notation: state.notation || undefined,
    rows: state.rows ? Number(state.rows) : undefined,
  };
  let readings = attempt(() => read(state.puzzle, options));
  const goal = state.goal.trim();
  if (goal && (readings instanceof SlidewiseError || readings.every(({ puzzle }) => takesGoal(puzzle)))) {
    readings = attempt(() => read(state.puzzle, { ...options, goal }));
  }
  if (readings instanceof SlidewiseError) return readings;
  const index = within(state.index, readings.length - 1);
  const reading = readings[index] ?? readings[0];
  const metric = reading.metrics.find((name) => name === state.metric) ?? reading.metric;
  const id = JSON.stringify([reading.puzzle, metric]);
  return { ...reading, metric, index, id, all: readings.map(({ puzzle }) => puzzle) };
}
