// How the colours of the finished picture appear on the board: a tone curve for each channel, under
// a light that may change across the board.

import { type Fingerprint, grey, meanOf, meanSquare } from "./fingerprint";
import type { Size } from "./geometry";
import { LeastSquares } from "./least-squares";
import { best, clamp, mean, range } from "./numbers";

export interface Colours {
  /** For each channel, the factors of `toneTerms`. */
  tones: number[][];
  /** The factors of `lightTerms`. */
  light: number[];
}

/** A piece, the place that it is matched with, and how much each of their samples counts in a fit. */
export interface Pair {
  piece: number;
  place: number;
  weights: Float32Array;
}

const SAME_COLOURS: Colours = { tones: range(3).map(() => [0, 1, 0, 0]), light: [0, 0, 0] };
const TONE_DEVIATIONS = [60, 0.4, 0.1, 0.1];
const LIGHT_DEVIATIONS = [0.1, 0.1, 0.05];

/** Offset, gain, bend and saturation. */
function toneTerms(print: Fingerprint, at: number, terms: Float64Array): void {
  const value = print[at] ?? 0;
  terms[0] = 1;
  terms[1] = value;
  terms[2] = (value * (255 - value)) / 255;
  terms[3] = value - grey(print, (at / 3) | 0);
}

/** A slope in each direction, and darker corners. */
function lightTerms(x: number, y: number, terms: Float64Array): void {
  terms[0] = x;
  terms[1] = y;
  terms[2] = x * x + y * y - 1 / 6;
}

function dot(factors: number[], terms: Float64Array): number {
  let total = 0;
  for (let at = 0; at < factors.length; at++) total += (factors[at] ?? 0) * (terms[at] ?? 0);
  return total;
}

export function toned(places: Fingerprint[], { tones }: Colours): Fingerprint[] {
  const terms = new Float64Array(4);
  return places.map((print) => {
    const result = new Float32Array(print.length);
    for (let at = 0; at < print.length; at++) {
      toneTerms(print, at, terms);
      result[at] = dot(tones[at % 3] ?? [], terms);
    }
    return result;
  });
}

/** Where each sample of each cell is on the board, from -0.5 to 0.5. */
export type Positions = { x: number; y: number }[][];

export function positionsOf({ rows, cols }: Size, samples: { u: number; v: number }[]): Positions {
  return range(rows * cols).map((cell) =>
    samples.map(({ u, v }) => ({
      x: ((cell % cols) + 0.5 + u) / cols - 0.5,
      y: (Math.floor(cell / cols) + 0.5 + v) / rows - 0.5,
    })),
  );
}

/** The strength of the light on each sample of each cell. */
export function lighting(positions: Positions, { light }: Colours): Float32Array[] {
  const terms = new Float64Array(3);
  return positions.map((cell) => {
    const strengths = new Float32Array(cell.length);
    cell.forEach(({ x, y }, at) => {
      lightTerms(x, y, terms);
      strengths[at] = 1 + dot(light, terms);
    });
    return strengths;
  });
}

/** Guesses that need no match, since shuffling keeps the mean and the spread of the colours. */
export function guesses(pieces: Fingerprint[], places: Fingerprint[]): Colours[] {
  const [seen, given] = [moments(pieces), moments(places)];
  const linear = (gain: number, offsets = [0, 0, 0]): Colours => ({
    tones: offsets.map((offset) => [offset, gain, 0, 0]),
    light: [0, 0, 0],
  });
  const contrast = clamp(seen.spread / given.spread, 0.5, 2);
  const brightness = clamp((1 + mean(seen.means)) / (1 + mean(given.means)), 0.3, 3);
  return [
    SAME_COLOURS,
    linear(
      contrast,
      seen.means.map((value, channel) => value - contrast * (given.means[channel] ?? 0)),
    ),
    // The missing piece shifts the mean by some unknown amount.
    ...[0.94, 1, 1.06].map((share) => linear(share * brightness)),
  ];
}

/** The cell that stands out most is left out, as it may be the gap. */
function moments(prints: Fingerprint[]): { means: number[]; spread: number } {
  const average = (some: Fingerprint[]): number[] =>
    range(3).map((channel) => mean(some.map((print) => meanOf(print, channel))));
  const departure = (colour: number[]): ((print: Fingerprint) => number) => {
    const plain = Float32Array.from(prints[0] ?? [], (_, at) => colour[at % 3] ?? 0);
    return (print) => meanSquare(print, plain);
  };
  const usual = best(prints, prints.length, departure(average(prints))).slice(1);
  const means = average(usual);
  return { means, spread: Math.sqrt(1 + mean(usual.map(departure(means)))) };
}

/** Fits the tone curves under the old light, and then the light. */
export function fitColours(
  pieces: Fingerprint[],
  places: Fingerprint[],
  pairs: Pair[],
  positions: Positions,
  old: Colours,
): Colours {
  const terms = new Float64Array(5);
  const eachSample = (visit: (pair: Pair, at: number, seen: number, weight: number) => void): void => {
    for (const pair of pairs) {
      pieces[pair.piece]?.forEach((seen, at) => {
        // A value at the end of the scale may stand for any beyond it.
        const trust = seen > 252 || seen < 2 ? 0.02 : 1;
        visit(pair, at, seen, trust * (pair.weights[(at / 3) | 0] ?? 0));
      });
    }
  };

  const lights = lighting(positions, old);
  const curves = SAME_COLOURS.tones.map((tone) => new LeastSquares(tone, TONE_DEVIATIONS));
  eachSample(({ piece, place }, at, seen, weight) => {
    toneTerms(places[place] as Fingerprint, at, terms);
    terms[4] = seen / (lights[piece]?.[(at / 3) | 0] ?? 1);
    curves[at % 3]?.add(terms, weight);
  });
  const tones = curves.map((curve) => curve.solve());

  const expected = toned(places, { ...old, tones });
  const light = new LeastSquares(SAME_COLOURS.light, LIGHT_DEVIATIONS);
  eachSample(({ piece, place }, at, seen, weight) => {
    const value = Math.max(expected[place]?.[at] ?? 0, 1);
    const { x = 0, y = 0 } = positions[piece]?.[(at / 3) | 0] ?? {};
    lightTerms(x, y, terms);
    terms[3] = seen / value - 1;
    light.add(terms, weight * value * value);
  });
  return { tones, light: light.solve() };
}
