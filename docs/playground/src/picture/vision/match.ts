// What the page asks about pictures. Pieces are numbered by their cells on the shuffled board, and
// places by their cells in the finished picture.

import { assign, regrets } from "./assignment";
import {
  type Fingerprint,
  fingerprints,
  flattened,
  largestDifference,
  meanSquare,
  type Sampling,
} from "./fingerprint";
import { areNear, extent, type Grid, type Quad, rectangle } from "./geometry";
import { best, range } from "./numbers";
import { findOutlines } from "./outlines";
import { type Raster, SummedArea } from "./raster";
import {
  CLEARED,
  COARSE,
  type Cut,
  FINE,
  FINEST,
  fittest,
  homeCost,
  MEDIUM,
  Registration,
} from "./registration";

export interface Match {
  /** The piece in each place. One of them is the gap. */
  pieces: number[];
  gap: number;
  /** For each piece, the first that looks just like it. */
  kinds: number[];
  doubtful: number[];
  /** What it costs to put each piece in each place or, without a finished picture, in another piece's. */
  costs: number[][];
}

/** A piece is doubtful if a match that puts it elsewhere costs less than this much more. */
const MARGIN = 0.7;
/** The same for places that differ only faintly or at the rim, where a border can fake the difference. */
const CLOSE_MARGIN = 1.6;
/** It is also doubtful if it costs this much more than the median piece, and no less than a plain cell would. */
const MISFIT = 1.5;
/** A worse median than this is no excuse, as then nothing fits. */
const POOR = 2.5;
/** At a mean cost above this, an outline fits by chance alone. */
const HOPELESS = 6;
/** How far corners may be from a picture's own to be taken for them, in cells. */
const SNAP = 0.12;
/** Cells look alike if no sample differs by more than this, out of 255. */
const ALIKE = 3.5;
/** A border falls differently on the pixels of each piece. */
const ALIKE_WITH_BORDERS = 12;
const WHOLE = { side: 8, span: 0.97 };
/** Like places are beyond doubt only if no speck is lost by cutting them a little wrongly. */
const BEYOND = { side: 10, span: 1.04 };
const INSIDE = { side: 6, span: 0.76 };

function cut(raster: Raster, grid: Grid): Cut {
  return { picture: new SummedArea(raster), grid };
}

/** Proposes the corners of the finished picture: of the likely outlines, the one that the pieces fit best. */
export function findFinished(shuffled: Raster, grid: Grid, raster: Raster): Quad {
  const [board, picture] = [cut(shuffled, grid), new SummedArea(raster)];
  const shape = extent(grid.corners);
  const aspect = shape.width / shape.height;
  // A game either stretches a picture to its board, or cuts the middle out of it.
  const { width, height } = raster;
  const [dx, dy] = [Math.max(0, width - height * aspect) / 2, Math.max(0, height - width / aspect) / 2];
  const whole = rectangle(0, 0, width, height);
  const middle = rectangle(dx, dy, width - dx, height - dy);
  const outlines = [whole, middle, ...findOutlines(raster, aspect, 24)];
  const tried = outlines.flatMap((corners) =>
    Registration.starts(board, { picture, grid: { ...grid, corners } }).slice(0, 1),
  );
  const likely = fittest(tried, 5).map((one) => one.refine(COARSE, 3));
  const finalists = fittest(likely, 2).map((one) => one.refine(MEDIUM, 3));
  const [winner] = fittest(finalists, 1);
  if (!winner || winner.cost > HOPELESS) return whole;
  // Corners that hardly left a picture's own are put back, since those are exact.
  const { corners } = winner.finishedGrid;
  const near = (SNAP * extent(corners).width) / grid.cols;
  return [whole, middle].find((plain) => areNear(plain, corners, near)) ?? corners;
}

/** Gives each piece a place of its own. */
export function matchPieces(shuffled: Raster, grid: Grid, raster: Raster, corners: Quad): Match {
  const [board, finished] = [cut(shuffled, grid), cut(raster, { ...grid, corners })];
  const starts = Registration.starts(board, finished)
    .slice(0, 3)
    .map((one) => one.refine(COARSE, 3));
  const [registration] = fittest(starts, 1) as [Registration];
  // Clearing the borders shows specks at a piece's rim, but hides lines along it, so both views count.
  const plain = registration.refine(MEDIUM, 2).refine(FINE, 1).compare(FINEST);
  const cleared = registration.compare(CLEARED);
  const both = plain.map((line, row) => line.map((cost, col) => (cost + (cleared[row]?.[col] ?? 0)) / 2));
  const count = grid.rows * grid.cols;
  const aligned = { ...finished, grid: registration.finishedGrid };
  const whole = unframed(aligned, WHOLE);
  const looks = kindsOf(count, (one, other) => areAlike(whole, one, other));

  // Noise must not choose between places that look alike, least of all for the gap's.
  const twins = looks.map((look) => range(count).filter((place) => looks[place] === look));
  const costs = both.map((line, row) =>
    line.map((cost, col) =>
      row < count && twins[col] ? Math.min(...twins[col].map((twin) => line[twin] ?? 0)) : cost,
    ),
  );
  const columns = assign(costs);
  const gap = columns.indexOf(count);
  const pieces = range(count).map((place) => (place === columns[count] ? gap : columns.indexOf(place)));

  const doubtful = doubts(aligned, costs, columns, looks);
  const lookOf = (piece: number): number | undefined => looks[columns[piece] ?? 0];
  const kinds = kindsOf(count, (one, other) => lookOf(one) === lookOf(other));
  return { pieces, gap, kinds, doubtful, costs: costs.slice(0, count).map((line) => line.slice(0, count)) };
}

/** The pieces that fit their place badly, or another nearly as well. */
function doubts(finished: Cut, costs: number[][], columns: number[], looks: number[]): number[] {
  const count = looks.length;
  const regret = regrets(costs, columns);
  const own = range(count).map((piece) => costs[piece]?.[columns[piece] ?? 0] ?? 0);
  const median = best(own, count >> 1, (cost) => cost).at(-1) ?? 0;
  const home = columns[count] ?? 0;
  // What games mostly do is no evidence for where this gap belongs.
  const isHomeOpen = range(count).some((place) => {
    const habit = Math.max(0, homeCost(finished.grid, place) - homeCost(finished.grid, home));
    return place !== home && (regret[count]?.[place] ?? 0) - habit < MARGIN;
  });
  const [inside, beyond] = [
    fingerprints(finished.picture, finished.grid, INSIDE),
    unframed(finished, BEYOND),
  ];
  /** The margin by which a piece must prefer its column to another. */
  function needed(mine: number, other: number): number {
    if (mine === other) return -Infinity;
    if (mine === count || other === count) return MARGIN;
    if (looks[mine] === looks[other] && areAlike(beyond, mine, other)) return -Infinity;
    return areAlike(inside, mine, other, 2 * ALIKE) ? CLOSE_MARGIN : MARGIN;
  }
  return own.flatMap((cost, piece) => {
    const mine = columns[piece] ?? 0;
    const hasRival = regret[piece]?.some((extra, col) => extra < needed(mine, col));
    const fitsBadly = cost > Math.max(Math.min(median, POOR) + MISFIT, (costs[piece]?.[count] ?? 0) - 0.5);
    return hasRival || (mine === count ? isHomeOpen : fitsBadly) ? piece : [];
  });
}

/** The pieces as they stand, for somebody to arrange. The gap is taken to be plain and unlike the rest. */
export function cutPieces(shuffled: Raster, grid: Grid): Match {
  const picture = new SummedArea(shuffled);
  const [prints, rimmed] = [fingerprints(picture, grid, INSIDE), fingerprints(picture, grid, WHOLE)];
  const pieces = range(prints.length);
  const costs = prints.map((one) => prints.map((other) => Math.log1p(meanSquare(one, other))));
  const scores = prints.map((print, piece) => {
    const nearest = Math.min(...(costs[piece] ?? []).filter((_, other) => other !== piece));
    return nearest / 2 - Math.log1p(meanSquare(print, flattened(print)));
  });
  const [gap = 0, second = 0] = best(pieces, 2, (piece) => scores[piece] ?? 0);
  const doubtful = (scores[gap] ?? 0) - (scores[second] ?? 0) < 2 ? [gap] : [];
  const kinds = kindsOf(
    pieces.length,
    (one, other) => areAlike(prints, one, other) && areAlike(rimmed, one, other, ALIKE_WITH_BORDERS),
  );
  return { pieces, gap, kinds, doubtful, costs };
}

function areAlike(prints: Fingerprint[], one: number, other: number, limit = ALIKE): boolean {
  return largestDifference(prints[one] as Fingerprint, prints[other] as Fingerprint) <= limit;
}

/** The places' fingerprints. A frame bleeds into the picture's outermost samples, so those are taken further in. */
function unframed({ picture, grid }: Cut, sampling: Sampling): Fingerprint[] {
  const [{ rows, cols }, { side }] = [grid, sampling];
  const inner = fingerprints(picture, grid, { side, span: 0.88 });
  return fingerprints(picture, grid, sampling).map((print, place) =>
    print.map((value, at) => {
      const sample = Math.floor(at / 3);
      const x = (place % cols) * side + (sample % side);
      const y = Math.floor(place / cols) * side + Math.floor(sample / side);
      const isOutermost = x === 0 || y === 0 || x === cols * side - 1 || y === rows * side - 1;
      return isOutermost ? (inner[place]?.[at] ?? 0) : value;
    }),
  );
}

/** For each item, the first of its kind. All of a kind are alike, so the shades of a sky form no chain. */
function kindsOf(count: number, isAlike: (one: number, other: number) => boolean): number[] {
  const kinds: number[] = [];
  for (const item of range(count)) {
    const fits = (kind: number): boolean => kinds.every((its, other) => its !== kind || isAlike(item, other));
    kinds.push(kinds.find(fits) ?? item);
  }
  return kinds;
}
