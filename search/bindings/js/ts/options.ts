// The options. They are the command's, in camel case, and take the same values.

import type { Cell, Method, Metric, MoveStyle, Progress, Puzzle } from "./records.js";

/** An array of numbers, or a typed array. */
type Numbers = ArrayLike<number> | BigInt64Array | BigUint64Array;

/** Text in any notation, a fixture's name, rows of numbers, a flat list, or a result's `puzzle`. */
export type Input = string | Numbers | Numbers[] | Puzzle;

export interface Size {
  rows: number;
  cols: number;
}

export interface ReadOptions {
  /** `last` (the default), `first`, `snail`, `row`, `column`, `fringe`, a piece and a cell (`A r4c2`), or a board. */
  goal?: string | Numbers | Numbers[];
  /** The shape of a flat list. */
  rows?: number;
  cols?: number;
  notation?: string;
  /** Whether boards come in twos: a start, and then its goal. */
  pairs?: boolean;
  /** In Rush Hour, the letter of the car that must get out. */
  target?: string;
}

export interface MoveOptions extends ReadOptions {
  metric?: Metric;
  /** How moves are read and written. By default, `U` moves the blank up. */
  moves?: MoveStyle;
}

export interface LimitOptions extends MoveOptions {
  /** Seconds, or text such as `"200ms"`. `Infinity` is no limit. */
  timeLimit?: number | string;
  nodeLimit?: number | string;
  /** Bytes, or text such as `"256MiB"`. The default, and the most, is 2 GiB. */
  memoryLimit?: number | string;
  /** Called about ten times a second. Returning `false` stops the search. */
  onProgress?: (progress: Progress) => unknown;
}

export interface Options extends LimitOptions {
  /** `catalogue()` lists these two. */
  algorithm?: string;
  heuristic?: string;
  tables?: "auto" | "small" | "large" | "huge";
  /** The tiles of each pattern table, as in `"1,2,3,4/5,6,7,8"`. */
  partition?: string;
  /** How A* breaks ties. */
  ties?: string;
  /** The open list of A*. */
  queue?: string;
  /** The width of a beam search. */
  width?: number;
  /** A solution at most this many times as long as the shortest will do. */
  weight?: number;
  /** Any solution will do, on a board of any size. */
  fast?: boolean;
}

export interface MethodOptions {
  /** The order in which numbered tiles are placed, which cuts a solution into stages. */
  method?: Method;
}

export interface GradeOptions extends LimitOptions {
  /** The column or field that holds the answers, if several could. */
  answers?: string;
}

export interface ScrambleOptions extends Options {
  /** The same seed gives the same puzzle as the command does. By default it is random. */
  seed?: number | bigint;
  /**
   * The exact number of moves in the shortest solution, or the ends of a range over which to spread
   * the positions. Block puzzles need it.
   */
  distance?: number | [number, number];
  /** Whether to make no position twice. */
  unique?: boolean;
  /** Whether to make tile boards that cannot be solved. */
  unsolvable?: boolean;
}

/** A number, or the ends of a range. */
export type Range = number | [number, number];

/** `rows` and `cols` are the size of `rush-hour`, by default 6×6. The limits cover the whole call. */
export interface GenerateOptions extends Omit<LimitOptions, "moves"> {
  /** The lengths over which to spread the levels. The default is `[10, 20]`, and any with `hardest`. */
  moves?: Range;
  /** The default is 1, and 10 with `hardest`. */
  count?: number;
  /** The same seed gives the same levels as the command does. By default it is random. */
  seed?: number | bigint;
  /** The pieces of a level, with those of the goal. The default is any number. */
  pieces?: Range;
  /** The walls to add, each on one cell. The default is none. */
  walls?: Range;
  /** How solutions are written. `signed` gives `B+2`. */
  moveStyle?: MoveStyle;
}

export interface ExploreOptions extends LimitOptions {
  /** How many of the farthest positions to keep. The default is 10. */
  hardest?: number;
}

export interface ListOptions extends Options {
  /** The default is 1,000. */
  most?: number;
}

export interface CornerOptions extends Options {
  /** The number of blanks, which fill the last row or column as `layout` says; or their cells. */
  blanks?: number | Cell[];
  layout?: "row" | "column";
}

export interface PictureOptions extends MoveOptions, MethodOptions {
  /** Whether to give a page of HTML with controls. */
  player?: boolean;
}

export interface VerifyOptions extends Options {
  /** Whether to search for the shortest solution too. */
  optimal?: boolean;
}

export interface CompareOptions extends LimitOptions {
  /** Such as `bfs` and `astar:manhattan`. By default, a set that suits the puzzles. */
  strategies?: string[];
  /** Whether IDA* takes one state at a time, as in a trace. It is then slower, and counts as a trace does. */
  textbook?: boolean;
}

export interface SplitOptions extends MoveOptions {
  /** The style of the result, if it is to differ from `moves`. */
  as?: MoveStyle;
}
