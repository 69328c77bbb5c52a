// Proposes a board's corners, rows and columns, from straight edges alone.

import type { Coverage } from "./coverage";
import { type Grid, MAX_SIDE, MIN_SIDE } from "./geometry";
import { best, clamp, isWithinFactor, mean, range } from "./numbers";
import { type Plane, planes } from "./planes";
import type { Raster } from "./raster";

/** Equal pieces in a row, with equal gutters between them. */
interface Axis {
  start: number;
  end: number;
  count: number;
  gutter: number;
  /** The distance from one piece to the next. */
  pitch: number;
  /** Where each piece begins and ends. */
  sides: number[];
}

interface Lattice {
  x: Axis;
  y: Axis;
  score: number;
}

/** The least side of a piece, in the pixels of a view. */
const MIN_PITCH = 16;
/** As a share of the pitch. */
const MAX_GUTTER = 0.16;
/** A line with a smaller share of edge speaks against a grid. */
const SEAM = 0.25;
const COUNTS = range(MAX_SIDE + 1).slice(MIN_SIDE);

/** The grid whose lines lie best on the picture's edges, if any does. */
export function findGrid(raster: Raster): Grid | undefined {
  const found = planes(raster).flatMap((plane, index) => {
    const { vertical, horizontal } = plane;
    const rowAxes = axes(horizontal);
    const lattices: Lattice[] = [];
    for (const x of axes(vertical)) {
      for (const y of rowAxes) {
        if (!isWithinFactor(x.pitch / y.pitch, 1.8)) continue;
        const score = evidence(vertical, x, y) + evidence(horizontal, y, x);
        if (score > 0) lattices.push({ x, y, score });
      }
    }
    const judged = (x: Axis, y: Axis): Lattice => ({
      x,
      y,
      score: merit(vertical, horizontal, x, y) + merit(horizontal, vertical, y, x),
    });
    const likely = best(lattices, 200, ({ score }) => score).map(({ x, y }) => judged(x, y));
    // A board's own side may be too faint to have been tried.
    const near = best(likely, 10, ({ score }) => score).flatMap(({ x, y }) =>
      resized(x, vertical).flatMap((x) => resized(y, horizontal).map((y) => judged(x, y))),
    );
    // A screenshot is not to be tilted for a gain that is only noise.
    return near.map((lattice) => ({ plane, lattice, score: index ? 0.9 * lattice.score : lattice.score }));
  });
  const [top] = best(found, 1, ({ score }) => score);
  if (!top) return undefined;
  const [x, y] = recounted(top.plane, filling(top.plane, top.lattice));
  const [dx, dy] = [x.gutter / 2, y.gutter / 2];
  return {
    rows: y.count,
    cols: x.count,
    corners: top.plane.corners(x.start - dx, y.start - dy, x.end + dx, y.end + dy),
  };
}

function axisOf(start: number, end: number, count: number, gutter: number): Axis {
  const pitch = (end - start + gutter) / count;
  const sides = range(count).flatMap((piece) => [
    start + piece * pitch,
    start + (piece + 1) * pitch - gutter,
  ]);
  return {
    start: Math.round(start),
    end: Math.round(end),
    count,
    gutter,
    pitch,
    sides: sides.map(Math.round),
  };
}

/** For each number of pieces, the axes whose sides have the longest lines. */
function axes(coverage: Coverage): Axis[] {
  const pairs = coverage.pairs(40, MIN_SIDE * MIN_PITCH);
  const roots = coverage.longest.map(Math.sqrt);
  const fitted = (start: number, end: number, count: number): { score: number; axis(): Axis } => {
    // A line that is much longer than the board is wide tells no more for it.
    const most = Math.sqrt(end - start);
    const line = (at: number): number => clamp(roots[(at + 0.5) | 0] ?? 0, 0, most);
    let top = -1;
    let chosen = 0;
    for (let gutter = 0; gutter <= (MAX_GUTTER * (end - start)) / count; gutter++) {
      const pitch = (end - start + gutter) / count;
      let score = 0;
      for (let at = start; at < end - 1; at += pitch) score += line(at) + line(at + pitch - gutter);
      if (score > top) [top, chosen] = [score, gutter];
    }
    return { score: top, axis: () => axisOf(start, end, count, chosen) };
  };
  return COUNTS.flatMap((count) => {
    const wide = pairs.filter(([start, end]) => end - start >= count * MIN_PITCH);
    const scored = wide.map(([start, end]) => fitted(start, end, count));
    return best(scored, 20, ({ score }) => score).map(({ axis }) => axis());
  });
}

/** An axis, and the same with a piece more or less at either end. */
function resized(axis: Axis, { breadth }: Coverage): Axis[] {
  const { start, end, count, gutter, pitch } = axis;
  const others = [-1, 1].flatMap((more) => [
    [start - more * pitch, end, count + more] as const,
    [start, end + more * pitch, count + more] as const,
  ]);
  const fitting = others.filter(
    ([from, to, pieces]) => from > -3 && to < breadth + 2 && pieces >= MIN_SIDE && pieces <= MAX_SIDE,
  );
  return [
    axis,
    ...fitting.map(([from, to, pieces]) =>
      axisOf(Math.max(from, 0), Math.min(to, breadth - 1), pieces, gutter),
    ),
  ];
}

/** The length of edge on the sides of one axis, beyond what any lines would meet. */
function evidence(coverage: Coverage, { sides, gutter }: Axis, { start, end }: Axis): number {
  let total = 0;
  for (const side of sides) total += coverage.of(side, start, end) - SEAM;
  // Both banks of a gutter tell a little more than one of them twice.
  return total * (end - start) * (gutter > 2 ? 1.1 : 1);
}

/** The mean share of edge on the sides between pieces. */
function seamed(coverage: Coverage, { sides }: Axis, from: number, to: number): number {
  return mean(sides.slice(1, -1).map((side) => coverage.of(side, from, to)));
}

/** The mean share of edge on the board's two sides. */
function framed(coverage: Coverage, { start, end }: Axis, from: number, to: number): number {
  return (coverage.of(start, from, to) + coverage.of(end, from, to)) / 2;
}

/** The evidence for an axis, less what speaks against its strips being rows or columns of pieces. */
function merit(along: Coverage, across: Coverage, axis: Axis, other: Axis): number {
  const margin = Math.ceil(0.1 * axis.pitch) + 1;
  const [seams, frame] = [
    seamed(across, other, axis.start, axis.end),
    framed(across, other, axis.start, axis.end),
  ];
  const stretch = [other.start, other.end] as const;
  // Any panel has an outline, so it counts only as far as there are seams within it.
  let penalty = 2 * Math.max(0, framed(along, axis, ...stretch) - 2 * seamed(along, axis, ...stretch) - 0.3);
  for (let strip = 0; strip < axis.count; strip++) {
    const [from = 0, to = 0] = axis.sides.slice(2 * strip);
    let line = 0;
    let texture = 0;
    for (let at = from + margin; at <= to - margin; at++) {
      const share = along.of(at, other.start, other.end);
      line = Math.max(line, share);
      texture += share / (to - from - 2 * margin + 1);
    }
    // No line runs through a whole strip of shuffled pieces, and in a busy one any line meets edges.
    penalty += 4 * Math.max(0, line - 0.6) + 2 * Math.max(0, texture - 0.14);
    // The seams and the outline cross every strip.
    penalty += 6 * Math.max(0, 0.4 * seams - seamed(across, other, from, to));
    penalty += 4 * Math.max(0, 0.5 * frame - framed(across, other, from, to));
  }
  return evidence(along, axis, other) - penalty * (other.end - other.start);
}

/** A lattice that would fill the picture with one more strip belongs to a picture that was cropped to it. */
function filling({ vertical, horizontal }: Plane, lattice: Lattice): Lattice {
  const full = (axis: Axis, coverage: Coverage): Axis | undefined =>
    resized(axis, coverage).find(({ start, end }) => start < 3 && end > coverage.breadth - 4);
  const [x, y] = [full(lattice.x, vertical), full(lattice.y, horizontal)];
  return x && y ? { ...lattice, x, y } : lattice;
}

/**
 * Where plain pieces have no borders, most seams cannot be seen, and only the board's outline can be
 * trusted. It is then cut so that the seams stand out most from the other lines.
 */
function recounted({ vertical, horizontal }: Plane, { x, y }: Lattice): [Axis, Axis] {
  if (seamed(vertical, x, y.start, y.end) + seamed(horizontal, y, x.start, x.end) > 1) return [x, y];
  const cuts = (coverage: Coverage, { start, end }: Axis, other: Axis): { axis: Axis; score: number }[] => {
    const chance = mean(range(end - start).map((at) => coverage.of(start + at, other.start, other.end)));
    return COUNTS.flatMap((count) => range(8).map((gutter) => axisOf(start, end, count, gutter))).map(
      (axis) => ({
        axis,
        score: (seamed(coverage, axis, other.start, other.end) - chance) * Math.sqrt(axis.count - 1),
      }),
    );
  };
  const rows = cuts(horizontal, y, x);
  const both = cuts(vertical, x, y).flatMap((col) => rows.map((row) => [col, row] as const));
  const [top] = best(
    both,
    1,
    ([col, row]) => col.score + row.score - 0.4 * Math.abs(Math.log(col.axis.pitch / row.axis.pitch)),
  );
  return top ? [top[0].axis, top[1].axis] : [x, y];
}
