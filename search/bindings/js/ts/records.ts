// Puzzles and results. They are the objects of the command's `--format json`.

/** Counted from 0. */
export interface Cell {
  row: number;
  col: number;
}

/** Rows of numbers, with 0 for the blank. */
export interface TilePuzzle {
  family: "tiles";
  board: number[][];
  goal: number[][];
  /** What tiles 1, 2, … show instead of their numbers, if anything. */
  labels?: string[];
}

/** One character a cell: a piece's letter, `.` for empty, `#` for a wall or `-` for a gate. */
export interface BlockPuzzle {
  family: "blocks";
  board: string[];
  goal: string[];
  axis_locked: boolean;
  match_shape: boolean;
  gates?: Cell[];
}

/** The marked tile must reach the bottom right corner. */
export interface CornerPuzzle {
  family: "corner";
  rows: number;
  cols: number;
  marked: Cell;
  blanks: Cell[];
}

/** Labelled tiles on any board: `.` is a blank, `#` a wall, and `*` in the goal is anything. */
export interface GraphPuzzle {
  family: "graph";
  shape: "rectangle" | "torus" | "triangle" | "hexagon" | { edges: [string, string][] };
  board: string[][];
  goal: string[][];
}

/** A cell of a `GraphPuzzle` that is no wall. */
export interface GraphCell {
  /** As in a move: `r2c3>r2c2`. */
  name: string;
  /** Where it is in `board` and `goal`. */
  place: Cell;
  /** The left and top of the square around it, in cell widths. */
  x: number;
  y: number;
  /** Indices of other cells. */
  neighbours: number[];
}

export type Puzzle = TilePuzzle | BlockPuzzle | CornerPuzzle | GraphPuzzle;

/** With the option `distance`, a position says how far from the goal it was proved to be. */
export type Scramble = Puzzle & { distance?: number; metric?: Metric };

/** A piece of a level: the rectangle around it, from its top left cell. */
export interface LevelPiece extends Cell {
  label: string;
  rows: number;
  cols: number;
  /** The only way in which it moves, or `null` if it moves both ways. */
  axis: "horizontal" | "vertical" | null;
  /** Whether the goal names it, as it does the red car. */
  goal: boolean;
}

/** A puzzle that `generate` made. */
export interface Level {
  /** 16 hexadecimal digits, which labels and mirroring do not change. */
  id: string;
  puzzle: BlockPuzzle;
  /** The same puzzle as text. */
  text: string;
  /** The fewest moves, proved. */
  length: number;
  metric: Metric;
  /** A shortest solution. */
  moves: string;
  move_style: MoveStyle;
  /** The positions that can be reached. */
  states: number;
  pieces: LevelPiece[];
  version: number;
}

/** What `generate` finds with `hardest`. */
export interface Hardest {
  /** Only if it is `complete` are these proved to be the hardest. */
  status: "complete" | "incomplete";
  /** Why there are no more, or no harder, levels. */
  note: string | null;
  /** The hardest first. */
  levels: Level[];
  /** Each length with its number of levels, longest first. */
  counts: [number, number][];
  /** All layouts and their connected sets. Those of Rush Hour are not counted. */
  census: { layouts: number; sets: number; largest: number } | null;
  version: number;
}

/** What counts as one move. */
export type Metric = "step" | "line" | "slide" | "piece";
/** The way of the blank, the way of the tile, or the tile's number; `Slide 12 left`; `D3L2U`; or `B+2`. */
export type MoveStyle = "blank" | "tile" | "numbers" | "words" | "runs" | "signed";
export type Method = "rows" | "columns" | "fringe";
export type StopReason =
  "time" | "nodes" | "memory" | "cancelled" | "hopeless" | "discarded" | "goals" | "inconsistent";

export interface Work {
  expanded: number;
  generated: number;
  search_seconds: number;
  table_seconds: number;
}

export interface Stats extends Work {
  peak_states: number;
  peak_bytes: number;
  start_estimate: number | null;
  strategy: string;
}

interface Searched {
  /** `unsolvable` is a proof. `stopped` means that a limit came first. */
  status: "solved" | "unsolvable" | "stopped";
  /** No solution is shorter than this. */
  lower_bound: number | null;
  /** The length of the best solution that is known. */
  upper_bound: number | null;
  metric: Metric;
  stop_reason: StopReason | null;
  move_style: MoveStyle;
  puzzle: Puzzle;
  version: number;
}

/** The moves, numbered from 1, that bring the `tiles` in play home beside the `finished` ones. */
export interface Stage {
  /** Such as `Place 3 and 4 together`, and a sentence on what that is for. */
  name: string;
  purpose: string;
  /** As the puzzle's `board` numbers them. */
  tiles: number[];
  finished: number[];
  first: number;
  last: number;
  length: number;
}

export interface SolveRecord extends Searched {
  /** These two come with the option `method`. */
  method?: Method;
  stages?: (Stage & { moves: string })[];
  length: number | null;
  /** Whether the solution is proved shortest. */
  optimal: boolean;
  moves: string | null;
  error: string | null;
  stats: Stats;
  guarantee: "optimal" | "within-factor" | "none" | null;
  factor: number | null;
  /** For a stopped search, the moves of a solution that is not proved shortest. */
  best_found: string | null;
  /** What the reader assumed. */
  notes: string[];
  source: string | null;
  line: number | null;
}

export interface CountRecord extends SolveRecord {
  /** The number of shortest solutions, unless the count was cut short. It is rounded above 2^53. */
  count: number | string | null;
  /** All its digits. */
  count_exact: string | null;
}

export interface ListedRecord extends Omit<SolveRecord, "stats"> {
  /** Its place among the shortest solutions, from 1. */
  solution: number;
}

export interface CornerRecord extends SolveRecord {
  rows: number;
  cols: number;
  blanks: number;
  layout: "row" | "column" | "cells";
  /** What the published formula and the conjecture say, where they apply. */
  paper_formula: string | null;
  paper_value: number | null;
  conjectured_value: number | null;
  verdict: "confirmed" | "too high" | "too low" | "no formula applies" | "undecided";
}

/** Moves of a solution, numbered from 1, and fewer that lead to the same position. */
export interface Stretch {
  first: number;
  last: number;
  made: string;
  length: number;
  shortest: string;
  fewest: number;
}

export interface ShortenRecord extends Pick<Searched, "metric" | "move_style" | "puzzle" | "version"> {
  status: "solved";
  original_length: number;
  length: number;
  optimal: boolean;
  lower_bound: number;
  moves: string;
  /** Where moves were lost. */
  stretches: Stretch[];
  /** The method that the given moves follow, if any, and their stages. */
  method: Method | null;
  stages: (Stage & Stretch)[];
  stats: Work;
}

/** The positions that a puzzle can reach. If the search was stopped, the counts are `null`. */
export interface Census extends Pick<Searched, "metric" | "stop_reason" | "version"> {
  status: "explored" | "unsolvable" | "stopped";
  states: number | null;
  /** The positions at distance 0, 1, 2 and so on from the goal. */
  histogram: number[] | null;
  max_distance: number | null;
  hardest: Puzzle[] | null;
  stats: Work | null;
}

export interface HintRecord extends Searched {
  /** The fewest moves to the goal, if that is known. */
  distance: number | null;
  /** A move that begins a shortest solution, if one is known. */
  best: string | null;
  /** Every such move, unless the search was stopped. */
  optimal_moves: string[] | null;
  /** The move to make, if any solution is known, and whether it is proved best. */
  move: string | null;
  proved: boolean;
  /** Every legal move, with the distance after it. */
  choices: { move: string; distance: number | null; lower_bound: number | null }[];
  stats: Work;
}

export interface VerifyRecord {
  /** Whether every move is legal and the goal is reached. */
  solved: boolean;
  verdict: "solved" | "unfinished" | "illegal";
  /** The part of the text that was taken as the moves. */
  answer: string;
  /** The move at which the goal was first met. */
  goal_met_at: number | null;
  length: number;
  metric: Metric;
  counts: Partial<Record<Metric, number>>;
  /** The number of the first illegal move, from 1, and what is wrong with it. */
  illegal_move: number | null;
  error: string | null;
  move_style: MoveStyle;
  /** The other style, if only that one solves the puzzle. */
  solved_by: MoveStyle | null;
  /** These six need the option `optimal`. */
  shortest: number | null;
  lower_bound: number | null;
  excess: number | null;
  first_wasted_move: number | null;
  distance_left: number | null;
  stop_reason: StopReason | null;
  puzzle: Puzzle;
  /** The puzzle after the legal moves. */
  position: Puzzle;
  version: number;
}

type Nullable<T> = { [Name in keyof T]?: T[Name] | null };

/** The verdict on one row. An `unreadable` one has an `error`, and lacks what could not be read. */
export interface GradeRecord extends Nullable<Omit<VerifyRecord, "verdict" | "solved">> {
  verdict: VerifyRecord["verdict"] | "unreadable";
  solved: boolean;
  /** The row's line in the text, or its place in the list, from 1. */
  line: number;
  id: string | null;
  /** What the reader assumed. */
  notes?: string[];
}

/** One strategy on one puzzle. It is `invalid` where the strategy does not apply. */
export interface RunRecord extends Omit<SolveRecord, "status"> {
  status: SolveRecord["status"] | "invalid";
  /** The puzzle's place in the input, from 1. */
  index: number;
  strategy: string;
  algorithm: string;
  heuristic: string;
  branching_factor: number | null;
  time_ratio: number | null;
}

export interface Comparison {
  records: RunRecord[];
  csv: string;
  /** Aligned tables. */
  text: string;
  /** A page with the tables and plots. It has no script. */
  html: string;
  /** The plots. */
  svg: string;
}

/** A puzzle, and what is known about it without a search. */
export interface Reading {
  puzzle: Puzzle;
  /** The puzzle as text that reads back the same. */
  text: string;
  /** Such as `4×4 tiles`. */
  caption: string;
  /** What the reader assumed. */
  notes: string[];
  /** Its default metric, and all that it has. */
  metric: Metric;
  metrics: Metric[];
  /** For numbered tiles, the value of the option `goal` that gives its goal. */
  goal: string | null;
  /** Why it has no solution, if a rule such as parity proves that. */
  obstacle: string | null;
  /** For numbered tiles without a solution, two tiles whose swap mends it. */
  repair: { tiles: [number, number]; puzzle: TilePuzzle } | null;
}

/** One move as it is written, and the steps of one cell that it is made of. */
export interface Move {
  text: string;
  steps: string[];
}

export interface Choice {
  name: string;
  description: string | null;
}

export type Catalogue = Record<
  "algorithms" | "heuristics" | "metrics" | "methods" | "notations" | "fixtures",
  Choice[]
> & {
  /** The colour of each strategy in turn, in the plots of a comparison. */
  colours: string[];
};

/** From `compare`, each time that a strategy has finished with a puzzle. */
export interface RunProgress {
  kind: "run";
  strategy: string;
  length: number | null;
  stopped: boolean;
  expanded: number;
  /** It has no `time_ratio` yet. */
  record: RunRecord;
  /** The record as a row of CSV. The first comes with the header. */
  csv: string;
}

export type Progress =
  | { kind: "search"; lower_bound: number; expanded: number; generated: number; seconds: number }
  | { kind: "table"; name: string; done: number; total: number }
  | { kind: "improved"; length: number }
  | { kind: "note"; text: string }
  | RunProgress;

/** A state as a search met it: `g` moves from the start, and an estimated `h` from the goal. */
export interface TraceNode {
  /** Its rows, joined by `/`. */
  state: string;
  g: number;
  h: number;
}

export interface Expansion extends TraceNode {
  /** Whether this is the search from the goal. `g` then counts from the goal, and `h` to the start. */
  backward: boolean;
  successors: TraceNode[];
}

/** A node of a search tree. A move back to its parent makes no child. */
export interface TreeNode extends TraceNode {
  backward: boolean;
  /** An index into the nodes, below its own. Each iteration and direction has a root. */
  parent: number | null;
  /** If it was expanded: its place among the expansions, from 1, and the lower bound at that time. */
  order: number | null;
  bound: number | null;
  /** Whether its iteration had reached its state before, in no more moves. */
  repeat: boolean;
  /** Whether it lies on the solution. Only numbered tiles say so. */
  on_solution: boolean;
}

export interface SearchTree {
  record: RunRecord;
  nodes: TreeNode[];
}

export interface Trace {
  record: SolveRecord;
  expansions: Expansion[];
}
