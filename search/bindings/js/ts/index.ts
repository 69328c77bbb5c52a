// The package's functions. All are synchronous: in a page, run long searches in a worker.

import { answer, encode, search, SlidewiseError, text } from "./call.js";
import type * as options from "./options.js";
import type { Input, MoveOptions, Options, Size } from "./options.js";
import type * as records from "./records.js";
import * as wasm from "./wasm/slidewise.js";

export { memoryHeld, SlidewiseError } from "./call.js";
export type * from "./options.js";
export type * from "./records.js";

/**
 * Finds a shortest solution, or proves that there is none, unless a limit comes first. With a
 * `method`, it solves numbered tiles as people do, and the record has the `stages`.
 */
export function solve(puzzle: Input, options: Options & options.MethodOptions = {}): records.SolveRecord {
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

/** Counts the shortest solutions. The record is that of the first. */
export function countSolutions(puzzle: Input, options: Options = {}): records.CountRecord {
  return search(options, (...rest) => wasm.count_solutions(text(puzzle), ...rest));
}

/** The shortest solutions in a fixed order, up to `most`. It throws if a limit comes first. */
export function allSolutions(
  puzzle: Input,
  { most = 1000, ...options }: options.ListOptions = {},
): records.ListedRecord[] {
  return search(options, (...rest) => wasm.all_solutions(text(puzzle), small("most", most), ...rest));
}

/** Takes a marked tile from the top left corner to the bottom right one in the fewest moves. */
export function corner(
  { rows, cols }: Size,
  { blanks = 1, layout = "row", ...options }: options.CornerOptions = {},
): records.CornerRecord {
  if (!["row", "column"].includes(layout)) throw new SlidewiseError('`layout` must be "row" or "column"');
  const [count, at] = Array.isArray(blanks) ? [0, text(blanks)] : [small("blanks", blanks), undefined];
  return search(options, (...rest) =>
    wasm.corner(small("rows", rows), small("cols", cols), count, layout === "row", at, ...rest),
  );
}

/** Counts the positions at each distance from the goal: of tiles of a size, or of a puzzle. */
export function explore(
  subject: Input | Size,
  { hardest = 10, ...options }: options.ExploreOptions = {},
): records.Census {
  const [size, puzzle] = sizeOrText(subject);
  return search({ ...options, ...size }, (...rest) => wasm.explore(puzzle, small("hardest", hardest), ...rest));
}

/** Random positions: of tiles of a given size, or of a given puzzle's pieces. */
export function scramble(
  like: Input | Size,
  options: options.ScrambleOptions & { count: number },
): records.Scramble[];
/** Without `count`, just one. */
export function scramble(like: Input | Size, options?: options.ScrambleOptions): records.Scramble;
export function scramble(
  like: Input | Size,
  { seed, count, distance, unique, unsolvable, ...options }: options.ScrambleOptions & { count?: number } = {},
): records.Scramble | records.Scramble[] {
  const [size, puzzle] = sizeOrText(like);
  const draw = text([small("count", count ?? 1), ends("distance", distance), Boolean(unique), Boolean(unsolvable)]);
  const all = search<records.Scramble[]>({ ...options, ...size }, (...rest) =>
    wasm.scramble(puzzle, drawn(seed), draw, ...rest),
  );
  return count === undefined ? all[0] : all;
}

/** Goes through every layout, and gives the hardest levels with the counts by length. */
export function generate(kind: Input, options: options.GenerateOptions & { hardest: true }): records.Hardest;
/**
 * New levels of `rush-hour`, of `klotski`, or with the board, goal and kinds of piece of a block
 * puzzle. They come easiest first. It throws if it cannot make them all.
 */
export function generate(kind: Input, options?: options.GenerateOptions & { hardest?: false }): records.Level[];
export function generate(
  kind: Input,
  { moves, count, seed, pieces, walls, hardest, moveStyle, ...options }: options.GenerateOptions & { hardest?: boolean } = {},
): records.Level[] | records.Hardest {
  const counts = count === undefined ? undefined : small("count", count);
  const wish = text([counts, ends("moves", moves), ends("pieces", pieces), ends("walls", walls), Boolean(hardest)]);
  return search({ ...options, moves: moveStyle }, (...rest) => wasm.generate(text(kind), drawn(seed), wish, ...rest));
}

/** Shortens a solution, and shows where its moves were lost. It throws if they are no solution. */
export function shorten(
  puzzle: Input,
  moves: string,
  options: options.LimitOptions & options.MethodOptions = {},
): records.ShortenRecord {
  return search(options, (...rest) => wasm.shorten(text(puzzle), text(moves), ...rest));
}

/** Replays moves. An illegal move is reported in the result. */
export function verify(
  puzzle: Input,
  moves: string,
  { optimal = false, ...options }: options.VerifyOptions = {},
): records.VerifyRecord {
  return search(options, (...rest) => wasm.verify(text(puzzle), text(moves), optimal, ...rest));
}

/**
 * Gives a verdict on each row: objects with a `puzzle` and an `answer`, or the text of a table or
 * of JSON lines. No row makes it throw.
 */
export function grade(
  rows: string | object[],
  { answers, ...options }: options.GradeOptions = {},
): records.GradeRecord[] {
  if (Array.isArray(rows) && !rows.length) return [];
  const table = Array.isArray(rows) ? rows.map((row) => text({ ...row })).join("\n") : text(rows);
  return search(options, (...rest) => wasm.grade(table, answers, ...rest));
}

/** Runs strategies one after another on each puzzle, for 2 s each unless a limit is given. */
export function compare(
  puzzles: Input | records.Puzzle[],
  { strategies = [], textbook = false, ...options }: options.CompareOptions = {},
): records.Comparison {
  return search(options, (...rest) => wasm.compare(text(puzzles), strategies, textbook, ...rest));
}

/** Runs one strategy as `compare` does with `textbook`, and keeps the first 30,000 nodes of its tree. */
export function searchTree(puzzle: Input, strategy: string, options: options.LimitOptions = {}): records.SearchTree {
  return search(options, (...rest) => wasm.search_tree(text(puzzle), text(strategy), ...rest));
}

/** Solves a puzzle, and lists the states in the order of their expansion: 100,000 at most. */
export function trace(puzzle: Input, options: Options = {}): records.Trace {
  return search({ nodeLimit: 10_000, ...options }, (...rest) => wasm.trace(text(puzzle), ...rest));
}

/** Those of the named strategies that can solve a puzzle, each once and as `compare` names it. */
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

/** The puzzle as an SVG picture in which the moves play, or with `player` as a page with controls. */
export function picture(puzzle: Input, moves = "", { player, ...options }: options.PictureOptions = {}): string {
  return answer(() => wasm.picture(text(puzzle), text(moves), Boolean(player), encode(options)));
}

/** The cells of a `GraphPuzzle`, such as a board with walls, to draw it by. Other puzzles have `null`. */
export function layout(puzzle: Input, options: options.ReadOptions = {}): records.GraphCell[] | null {
  return answer(() => wasm.layout(text(puzzle), encode(options)));
}

/** The algorithms, heuristics, metrics, methods, notations and fixtures that there are. */
export function catalogue(): records.Catalogue {
  return answer(wasm.catalogue);
}

/** WebAssembly would round or wrap any other number without a word. */
function whole(name: string, value: number | bigint, bits: number): bigint {
  if (/^\d+$/.test(String(value)) && BigInt(value) < 2n ** BigInt(bits)) return BigInt(value);
  throw new SlidewiseError(`\`${name}\` must be a whole number from 0 to 2^${bits} - 1, not ${value}`);
}

function small(name: string, value: number): number {
  return Number(whole(name, value, 32));
}

function drawn(seed?: number | bigint): bigint {
  return seed === undefined ? crypto.getRandomValues(new BigUint64Array(1))[0] : whole("seed", seed, 64);
}

function ends(name: string, value?: options.Range): number[] | null {
  const range = value === undefined ? null : Array.isArray(value) ? value : [value, value];
  if (range && range.length !== 2) throw new SlidewiseError(`a range of \`${name}\` is [least, most]`);
  return range && range.map((end) => small(name, end));
}

/** A size goes with the options, and a puzzle as text. */
function sizeOrText(subject: Input | Size): [Partial<Size>, string | undefined] {
  const isObject = typeof subject === "object" && subject !== null && !("length" in subject);
  const isSize = isObject && Object.keys(subject).every((key) => key === "rows" || key === "cols");
  return isSize ? [subject as Size, undefined] : [{}, text(subject)];
}
