import { extent, type Grid, homography } from "./geometry";
import { range } from "./numbers";
import type { SummedArea } from "./raster";

/** A cell as a small square of mean colours: three channels for each sample, row by row. */
export type Fingerprint = Float32Array;

export interface Sampling {
  /** The samples along each side. */
  side: number;
  /** The share of a cell's width and height that they cover, around its middle. */
  span: number;
  /** How many rows and columns at each side are cleared of borders. */
  rim?: number;
}

/** How far each sample is from the middle of its cell, as a share of the cell. */
export function offsets({ side, span }: Sampling): { u: number; v: number }[] {
  const offset = (index: number): number => ((index + 0.5) / side - 0.5) * span;
  return range(side * side).map((at) => ({ u: offset(at % side), v: offset(Math.floor(at / side)) }));
}

/** The fingerprint of each cell, taken `right` and `down` of its middle. */
export function fingerprints(
  picture: SummedArea,
  { corners, rows, cols }: Grid,
  sampling: Sampling,
  { right = 0, down = 0 } = {},
): Fingerprint[] {
  const [place, samples, size] = [homography(corners), offsets(sampling), extent(corners)];
  const share = sampling.span / sampling.side;
  const [width, height] = [(share * size.width) / cols, (share * size.height) / rows];
  return range(rows * cols).map((cell) => {
    const [x, y] = [(cell % cols) + 0.5 + right, Math.floor(cell / cols) + 0.5 + down];
    const print = new Float32Array(3 * samples.length);
    samples.forEach(({ u, v }, at) =>
      picture.mean(place((x + u) / cols, (y + v) / rows), width, height, print, 3 * at),
    );
    clearBorders(print, sampling);
    return print;
  });
}

/** A border changes a whole row or column alike. Taking the median change away leaves the picture's details. */
function clearBorders(print: Fingerprint, { side, rim = 0 }: Sampling): void {
  const [right, down, last] = [3, 3 * side, 3 * (side * side - 1)];
  const sides = [
    [0, right, down],
    [last, -right, -down],
    [0, down, right],
    [last, -down, -right],
  ] as const;
  const changes = new Float32Array(side);
  for (const [corner, along, inwards] of sides) {
    for (let depth = rim - 1; depth >= 0; depth--) {
      for (let channel = 0; channel < 3; channel++) {
        const first = corner + depth * inwards + channel;
        for (let step = 0, at = first; step < side; step++, at += along)
          changes[step] = (print[at] ?? 0) - (print[at + inwards] ?? 0);
        const median = changes.sort()[side >> 1] ?? 0;
        for (let step = 0, at = first; step < side; step++, at += along)
          print[at] = (print[at] ?? 0) - median;
      }
    }
  }
}

export function grey(print: Fingerprint, sample: number): number {
  return ((print[3 * sample] ?? 0) + (print[3 * sample + 1] ?? 0) + (print[3 * sample + 2] ?? 0)) / 3;
}

/** The mean of one channel, in which the samples may have weights. */
export function meanOf(print: Fingerprint, channel: number, weights?: Float32Array): number {
  let [count, total] = [0, 0];
  for (let sample = 0; sample < print.length / 3; sample++) {
    const weight = weights?.[sample] ?? 1;
    count += weight;
    total += weight * (print[3 * sample + channel] ?? 0);
  }
  return total / count;
}

/** The fingerprint of a plain cell of the same mean colour. */
export function flattened(print: Fingerprint, weights?: Float32Array): Fingerprint {
  const means = range(3).map((channel) => meanOf(print, channel, weights));
  return print.map((_, at) => means[at % 3] ?? 0);
}

export function largestDifference(one: Fingerprint, other: Fingerprint): number {
  return one.reduce((most, value, at) => Math.max(most, Math.abs(value - (other[at] ?? 0))), 0);
}

export function meanSquare(one: Fingerprint, other: Fingerprint): number {
  return one.reduce((total, value, at) => total + (value - (other[at] ?? 0)) ** 2, 0) / one.length;
}
