// A match as a puzzle for the solver, and the changes that a user can make to it.

import type { Puzzle } from "slidewise";

import type { Size } from "./vision/geometry";
import type { Match } from "./vision/match";
import { range } from "./vision/numbers";

type Pair = [number, number];

/** Matches whose costs differ by less than this fit the pictures equally well. */
const TIE = 0.5;

/** The pieces that have a twin. */
export function likePieces({ kinds, gap }: Match): number[] {
  const pieces = range(kinds.length).filter((piece) => piece !== gap);
  return pieces.filter((piece) => pieces.some((other) => other !== piece && kinds[other] === kinds[piece]));
}

/** Numbered tiles, unless some look alike. */
export function puzzleOf({ rows, cols }: Size, match: Match): Puzzle {
  const { pieces, gap, kinds } = match;
  const both = <T>(label: (piece: number) => T): Record<"board" | "goal", T[][]> => {
    const grid = (cells: number[]): T[][] =>
      range(rows).map((row) => cells.slice(row * cols, (row + 1) * cols).map(label));
    return { board: grid(range(rows * cols)), goal: grid(pieces) };
  };
  if (likePieces(match).length > 0) {
    const label = (piece: number): string => (piece === gap ? "." : String((kinds[piece] ?? 0) + 1));
    return { family: "graph", shape: "rectangle", ...both(label) };
  }
  const inOrder = pieces.filter((piece) => piece !== gap);
  return { family: "tiles", ...both((piece) => inOrder.indexOf(piece) + 1) };
}

function exchanged(pieces: number[], [one, other]: Pair): number[] {
  return pieces.map((piece) => (piece === one ? other : piece === other ? one : piece));
}

/** Two pieces in each other's places. They are doubtful if that is only a guess. */
export function swapped(match: Match, pair: Pair, isGuess = false): Match {
  const others = match.doubtful.filter((piece) => !pair.includes(piece));
  return {
    ...match,
    pieces: exchanged(match.pieces, pair),
    doubtful: isGuess ? [...others, ...pair] : others,
  };
}

/** Another cell as the gap. If it was matched, what was taken for the gap is likely to belong in its place. */
export function withGap(match: Match, gap: number, isMatched: boolean): Match {
  const doubtful = match.doubtful.filter((piece) => piece !== gap && piece !== match.gap);
  if (!isMatched || gap === match.gap) return { ...match, gap, doubtful };
  return {
    ...match,
    gap,
    pieces: exchanged(match.pieces, [gap, match.gap]),
    doubtful: [...doubtful, match.gap],
  };
}

/** The swap that costs least, and its cost. Any swap of two pieces mends the parity. */
export function leastCertainSwap(
  { pieces, gap, costs }: Match,
  isMatched: boolean,
): { pair: Pair; extra: number } {
  const cost = (piece: number, inPlaceOf: number): number =>
    costs[piece]?.[isMatched ? pieces.indexOf(inPlaceOf) : inPlaceOf] ?? 0;
  return pieces
    .flatMap((one) => range(one).map((other): Pair => [other, one]))
    .filter((pair) => !pair.includes(gap))
    .map(([a, b]) => ({ pair: [a, b] as Pair, extra: cost(a, b) + cost(b, a) - cost(a, a) - cost(b, b) }))
    .reduce((least, swap) => (swap.extra < least.extra ? swap : least));
}

/** For a match without a solution: its twin with one, if the pictures cannot tell the two apart. */
export function tieBroken(match: Match): Match {
  const { pair, extra } = leastCertainSwap(match, true);
  return extra < TIE ? swapped(match, pair, true) : match;
}

/** How far a move takes the gap through the numbered cells. */
export function stride(move: string, cols: number): number {
  return { U: -cols, D: cols, L: -1, R: 1 }[move] ?? 0;
}

/** The piece in each cell after some moves of the gap. */
export function after({ rows, cols }: Size, gap: number, moves: string): number[] {
  const cells = range(rows * cols);
  let at = gap;
  for (const move of moves) {
    cells[at] = cells[(at += stride(move, cols))] ?? gap;
    cells[at] = gap;
  }
  return cells;
}
