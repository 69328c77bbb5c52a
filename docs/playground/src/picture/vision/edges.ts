import { clamp } from "./numbers";
import type { Raster } from "./raster";

/**
 * How clearly an edge of one direction passes each pixel, from 0 to 1. The edges run along the
 * map's columns, so the map of horizontal edges is transposed, and one code serves both directions.
 */
export interface EdgeMap {
  /** The size across the edges, which is the length of a row of `values`. */
  breadth: number;
  length: number;
  values: Float32Array;
}

export interface Edges {
  vertical: EdgeMap;
  horizontal: EdgeMap;
}

/** How far a step is averaged along the edge, and how far its surroundings reach across it. */
const ALONG = 2;
const ACROSS = 7;
/** Compression leaves steps of about this much, summed over the channels, in a flat area. */
const NOISE = 3;
/** A faint step may be the side of a JPEG block, so it counts for `FAINT`, and for one more at `CLEAR`. */
const CLEAR = 50;
const FAINT = 0.3;

export function edgesOf(raster: Raster): Edges {
  const { width, height } = raster;
  return {
    vertical: contrast(steps(raster, width, height, 4, 4 * width)),
    horizontal: contrast(steps(raster, height, width, 4 * width, 4)),
  };
}

/** The difference in colour between each pixel and the one before it. */
function steps({ data }: Raster, breadth: number, length: number, across: number, along: number): EdgeMap {
  const values = new Float32Array(breadth * length);
  for (let t = 0; t < length; t++) {
    for (let s = 1, at = t * along + across; s < breadth; s++, at += across) {
      values[t * breadth + s] =
        Math.abs((data[at] ?? 0) - (data[at - across] ?? 0)) +
        Math.abs((data[at + 1] ?? 0) - (data[at + 1 - across] ?? 0)) +
        Math.abs((data[at + 2] ?? 0) - (data[at + 2 - across] ?? 0));
    }
  }
  return { breadth, length, values };
}

/** Each step against those beside it, so that a faint seam in a sky counts and a texture does not. */
function contrast({ breadth, length, values: steps }: EdgeMap): EdgeMap {
  const values = new Float32Array(steps.length);
  const [row, before] = [new Float32Array(breadth), new Float32Array(breadth + 1)];
  for (let t = 0; t < length; t++) {
    row.fill(0);
    for (let near = t - ALONG; near <= t + ALONG; near++) {
      const first = clamp(near, 0, length - 1) * breadth;
      for (let s = 0; s < breadth; s++) row[s] = (row[s] ?? 0) + (steps[first + s] ?? 0);
    }
    for (let s = 0; s < breadth; s++) before[s + 1] = (before[s] ?? 0) + (row[s] ?? 0);
    for (let s = 0; s < breadth; s++) {
      const step = (row[s] ?? 0) / (2 * ALONG + 1);
      if (step < NOISE) continue;
      const left = (before[s] ?? 0) - (before[Math.max(s - ACROSS, 0)] ?? 0);
      const right = (before[Math.min(s + ACROSS + 1, breadth)] ?? 0) - (before[s + 1] ?? 0);
      // The quieter side counts for more, since a plain frame may lie beside a busy piece.
      const beside = left < right ? 1.5 * left + 0.5 * right : 0.5 * left + 1.5 * right;
      const around = (step + beside / (2 * ALONG + 1)) / (2 * ACROSS + 1);
      values[t * breadth + s] =
        clamp(step / (around + NOISE) - 1.25, 0, 1) * clamp(FAINT + step / CLEAR, 0, 1);
    }
  }
  return { breadth, length, values };
}
