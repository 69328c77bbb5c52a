import type { Coverage } from "./coverage";
import { areNear, extent, type Quad } from "./geometry";
import { best, isWithinFactor } from "./numbers";
import { planes } from "./planes";
import type { Raster } from "./raster";

/** The least side of a finished picture, in the pixels of a view. */
const MIN_PICTURE = 40;
/** The least share of edge on its sides. */
const OUTLINE = 0.4;

/** Outlines of about a given shape that might hold a finished picture, the clearest first. */
export function findOutlines(raster: Raster, aspect: number, count: number): Quad[] {
  const found: { score: number; quad(): Quad }[] = [];
  for (const { vertical, horizontal, corners } of planes(raster)) {
    const heights = horizontal.pairs(28, MIN_PICTURE).map(([top, bottom]) => ({ top, bottom }));
    for (const [left, right] of vertical.pairs(28, MIN_PICTURE)) {
      for (const { top, bottom } of heights) {
        if (!isWithinFactor((right - left) / (bottom - top) / aspect, 1.4)) continue;
        const [a, b] = [vertical.of(left, top, bottom), vertical.of(right, top, bottom)];
        if (a + b < OUTLINE) continue;
        const [c, d] = [horizontal.of(top, left, right), horizontal.of(bottom, left, right)];
        const clarity = (a + b + c + d + Math.min(a, b, c, d)) / 5 - OUTLINE;
        if (clarity <= 0) continue;
        // Sides that are taken from both the inside and the outside of a frame do not meet.
        const meeting = ends(vertical, left, right, top, bottom) + ends(horizontal, top, bottom, left, right);
        const score = (clarity + meeting / 16) * (right - left + bottom - top) ** 0.25;
        found.push({ score, quad: () => corners(left, top, right, bottom) });
      }
    }
  }
  // A frame has many outlines, which must leave room for those of other things.
  const kept: Quad[] = [];
  for (const quad of best(found, 100 * count, ({ score }) => score).map(({ quad }) => quad())) {
    const within = (share: number): Quad[] =>
      kept.filter((other) => areNear(quad, other, share * extent(quad).width));
    if (within(0.02).length === 0 && within(0.2).length < 6) kept.push(quad);
    if (kept.length === count) break;
  }
  return kept;
}

/** The shares of edge at both ends of two opposite sides, added up. */
function ends(coverage: Coverage, one: number, other: number, from: number, to: number): number {
  const reach = Math.ceil(0.03 * (to - from)) + 1;
  const both = (side: number): number =>
    coverage.of(side, from, from + reach) + coverage.of(side, to - reach, to);
  return both(one) + both(other);
}
