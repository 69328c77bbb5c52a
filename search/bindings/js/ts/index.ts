// The package's functions. All are synchronous: in a page, run long searches in a worker.

import { answer, encode, search, SlidewiseError, text } from "./call.js";
import type * as options from "./options.js";
import type { Input, MoveOptions, Options } from "./options.js";
import type * as records from "./records.js";
import * as wasm from "./wasm/slidewise.js";

export { SlidewiseError } from "./call.js";
export type * from "./options.js";
export type * from "./records.js";

/** Finds a shortest solution, or proves that there is none, unless a limit comes first. */
export function solve(puzzle: Input, options: Options = {}): records.SolveRecord {
  return search(options, (...rest) => wasm.solve(text(puzzle), ...rest));
}

/** Finds the best next move, and the distance from the goal after each legal one. */
export function hint(puzzle: Input, options: Options = {}): records.HintRecord {
  return search(options, (...rest) => wasm.hint(text(puzzle), ...rest));
}

/** Whether the goal can be reached. Blocks need a search, and it throws if a limit stops that. */
export function isSolvable(puzzle: Input, options: Options = {}): boolean {
  return search(options, (...rest) => wasm.is_solvable(text(puzzle), ...rest));
}

/** A random solvable position: of tiles of a given size, or of a given puzzle's pieces. */
export function scramble(
  like: Input | { rows: number; cols: number },
  { seed, distance, ...options }: options.ScrambleOptions = {},
): records.Puzzle {
  const isSize = typeof like === "object" && !Array.isArray(like) && !("family" in like);
  const drawn =
    seed === undefined ? crypto.getRandomValues(new BigUint64Array(1))[0] : whole("seed", seed, 64);
  const moves = distance === undefined ? undefined : Number(whole("distance", distance, 32));
  return search(isSize ? { ...options, ...like } : options, (...rest) =>
    wasm.scramble(isSize ? undefined : text(like), moves, drawn, ...rest),
  );
}

/** Replays moves. An illegal move is reported in the result. */
export function verify(
  puzzle: Input,
  moves: string,
  { optimal = false, ...options }: options.VerifyOptions = {},
): records.VerifyRecord {
  return search(options, (...rest) => wasm.verify(text(puzzle), text(moves), optimal, ...rest));
}

/** Runs strategies one after another on each puzzle, for 2 s each unless a limit is given. */
export function compare(
  puzzles: Input | records.Puzzle[],
  { strategies = [], ...options }: options.CompareOptions = {},
): records.Comparison {
  return search(options, (...rest) => wasm.compare(text(puzzles), strategies, ...rest));
}

/** Solves a puzzle, and lists the states in the order of their expansion: 100,000 at most. */
export function trace(puzzle: Input, options: Options = {}): records.Trace {
  return search({ nodeLimit: 10_000, ...options }, (...rest) => wasm.trace(text(puzzle), ...rest));
}

/** Those of the named strategies that can solve a puzzle, each once. */
export function applicable(puzzle: Input, strategies: string[], options: MoveOptions = {}): string[] {
  return answer(() => wasm.applicable(text(puzzle), strategies, encode(options)));
}

/** Reads all the puzzles of a text or fixture. */
export function read(
  puzzles: Input,
  options: options.ReadOptions = {},
): [records.Reading, ...records.Reading[]] {
  return answer(() => wasm.read(text(puzzles), encode(options)));
}

/** Cuts legal moves into single moves of the metric, and those into steps. */
export function splitMoves(
  puzzle: Input,
  moves: string,
  { as, ...options }: options.SplitOptions = {},
): records.Move[] {
  const writing = encode({ moves: as ?? options.moves });
  return answer(() => wasm.split_moves(text(puzzle), text(moves), writing, encode(options)));
}

/** The puzzle as an SVG picture, in which the moves play. */
export function picture(puzzle: Input, moves = "", options: MoveOptions = {}): string {
  return answer(() => wasm.picture(text(puzzle), text(moves), encode(options)));
}

/** The cells of a `GraphPuzzle`, such as a board with walls, to draw it by. Other puzzles have `null`. */
export function layout(puzzle: Input, options: options.ReadOptions = {}): records.GraphCell[] | null {
  return answer(() => wasm.layout(text(puzzle), encode(options)));
}

/** The algorithms, heuristics, metrics, notations and fixtures that there are. */
export function catalogue(): records.Catalogue {
  return answer(wasm.catalogue);
}

/** WebAssembly would round or wrap any other number without a word. */
function whole(name: string, value: number | bigint, bits: number): bigint {
  if (/^\d+$/.test(String(value)) && BigInt(value) < 2n ** BigInt(bits)) return BigInt(value);
  throw new SlidewiseError(`\`${name}\` must be a whole number from 0 to 2^${bits} - 1, not ${value}`);
}
