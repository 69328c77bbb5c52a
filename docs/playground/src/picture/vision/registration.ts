// Brings a board and a finished picture into register. A match of pieces to places tells how the
// corners and colours differ, and allowing for that gives a better match, so the two take turns.

import { assign } from "./assignment";
import { type Colours, fitColours, guesses, lighting, type Pair, positionsOf, toned } from "./colour";
import { type Fingerprint, fingerprints, flattened, grey, offsets, type Sampling } from "./fingerprint";
import { type Grid, homography, mapCorners, rectangle, type Size } from "./geometry";
import { LeastSquares } from "./least-squares";
import { best, clamp, range, sum } from "./numbers";
import type { SummedArea } from "./raster";

/** A picture, and the cells in it. */
export interface Cut {
  picture: SummedArea;
  grid: Grid;
}

/** From coarse, which forgives misplaced corners, to fine, which tells similar pieces apart. */
export const COARSE: Sampling = { side: 4, span: 0.76 };
export const MEDIUM: Sampling = { side: 7, span: 0.84 };
export const FINE: Sampling = { side: 12, span: 0.96 };
export const FINEST: Sampling = { side: 20, span: 0.98 };
export const CLEARED: Sampling = { side: 20, span: 1, rim: 2 };

/** A mean square difference that even a perfect match has. */
const NOISE = 1;
/** A difference between two whole cells counts for less than one in their detail. */
const MEAN_WEIGHT = 0.5;
/** Neighbouring samples err together, so in a fit a piece counts as only this many observations. */
const OBSERVATIONS = 10;
/** The unknowns of the alignment, in cells: each corner of the board, each of the picture, and the zoom. */
const DEVIATIONS = [...range(8).map(() => 0.03), ...range(8).map(() => 0.08), 0.04];
const ZOOM = 16;
const IMPOSSIBLE = 1000;

/** Games mostly leave out the last piece, or else the first, or another corner. */
export function homeCost({ rows, cols }: Size, place: number): number {
  if (place === rows * cols - 1) return 0;
  if (place === 0) return 0.3;
  return place === cols - 1 || place === (rows - 1) * cols ? 0.5 : 0.6;
}

export class Registration {
  /**
   * The logarithm of each piece's difference from each place. A last column is for the piece that
   * is the gap, and a last row for the place that has no piece.
   */
  private costs: number[][] = [];
  /** The column of each row. */
  private columns: number[] = [];
  private alignment = DEVIATIONS.map(() => 0);
  private fits = 0;
  /** How `pieces` and `places` were taken, unless the corners have moved since. */
  private sampling?: Sampling = COARSE;

  private constructor(
    private readonly board: Cut,
    private readonly finished: Cut,
    private pieces: Fingerprint[],
    private places: Fingerprint[],
    private colours: Colours,
  ) {}

  /** A coarse match for each guess at the colours, the best first. */
  static starts(board: Cut, finished: Cut): Registration[] {
    const prints = ({ picture, grid }: Cut): Fingerprint[] => fingerprints(picture, grid, COARSE);
    const [pieces, places] = [prints(board), prints(finished)];
    const all = guesses(pieces, places).map((colours) =>
      new Registration(board, finished, pieces, places, colours).refine(COARSE, 0),
    );
    return fittest(all, all.length);
  }

  /** The mean cost of a piece. */
  get cost(): number {
    return sum(this.columns.map((col, row) => this.costs[row]?.[col] ?? 0)) / (this.columns.length - 1);
  }

  private get boardGrid(): Grid {
    return moved(this.board.grid, this.alignment.slice(0, 8));
  }

  get finishedGrid(): Grid {
    return moved(this.finished.grid, this.alignment.slice(8, 16));
  }

  /** How large a piece is drawn in its cell. Gutters make that less than 1. */
  private get zoom(): number {
    return 1 + (this.alignment[ZOOM] ?? 0);
  }

  /** Matches, and then fits and matches again for some rounds. */
  refine(sampling: Sampling, rounds: number): this {
    const positions = positionsOf(this.board.grid, offsets(sampling));
    let weights = innerWeights(sampling);
    for (let round = 0; ; round++) {
      this.sample(sampling);
      this.match(lighting(positions, this.colours), weights);
      if (round === rounds) return this;

      const pairs = this.pairs(weights);
      this.colours = fitColours(this.pieces, this.places, pairs, positions, this.colours);
      const residuals = this.residuals(lighting(positions, this.colours));
      // The first match was made under guessed colours, and would drag the corners astray.
      if (this.fits++ > 0) this.align(sampling, pairs, residuals);
      weights = sampleWeights(residuals);
    }
  }

  /** The costs under another sampling, with the corners and colours as they are. */
  compare(sampling: Sampling): number[][] {
    const lights = lighting(positionsOf(this.board.grid, offsets(sampling)), this.colours);
    this.sample(sampling);
    this.match(lights, sampleWeights(this.residuals(lights)));
    return this.costs;
  }

  private sample(sampling: Sampling): void {
    if (this.sampling === sampling) return;
    this.pieces = fingerprints(this.board.picture, this.boardGrid, {
      ...sampling,
      span: sampling.span * this.zoom,
    });
    this.places = fingerprints(this.finished.picture, this.finishedGrid, sampling);
    this.sampling = sampling;
  }

  private match(lights: Float32Array[], weights: Float32Array): void {
    const places = toned(this.places, this.colours);
    const even = weights.map(() => 1);
    this.costs = this.pieces.map((piece, at) => [
      ...places.map((place) => difference(piece, place, lights[at] ?? even, weights)),
      // A gap is plain, in whatever colour.
      difference(piece, flattened(piece, weights), even, weights),
    ]);
    this.costs.push([...places.map((_, place) => homeCost(this.board.grid, place)), IMPOSSIBLE]);
    this.columns = assign(this.costs);
  }

  /** A pair counts less the more it differs, so that a wrong one hardly moves a fit. */
  private pairs(weights: Float32Array): Pair[] {
    const count = this.pieces.length;
    const share = OBSERVATIONS / (3 * weights.reduce((total, weight) => total + weight));
    return this.columns.slice(0, count).flatMap((place, piece) => {
      const trust = share * Math.exp(-(this.costs[piece]?.[place] ?? 0));
      return place < count ? { piece, place, weights: weights.map((weight) => weight * trust) } : [];
    });
  }

  /** Each piece less its place. The gap has none. */
  private residuals(lights: Float32Array[]): (Fingerprint | undefined)[] {
    const places = toned(this.places, this.colours);
    return this.pieces.map((print, piece) =>
      places[this.columns[piece] ?? 0]?.map(
        (value, at) => (print[at] ?? 0) - clamp(value * (lights[piece]?.[(at / 3) | 0] ?? 1), 0, 255),
      ),
    );
  }

  /** One Gauss-Newton step, as Lucas and Kanade align images, with the finished picture's gradients. */
  private align(sampling: Sampling, pairs: Pair[], residuals: (Fingerprint | undefined)[]): void {
    const { rows, cols } = this.board.grid;
    const step = sampling.span / sampling.side / 2;
    const shift = (right: number, down: number): Fingerprint[] =>
      toned(fingerprints(this.finished.picture, this.finishedGrid, sampling, { right, down }), this.colours);
    const shifted = [shift(-step, 0), shift(step, 0), shift(0, -step), shift(0, step)];
    const fit = new LeastSquares(
      this.alignment.map((value) => -value),
      DEVIATIONS,
    );
    const terms = new Float64Array(DEVIATIONS.length + 1);
    const pull = (first: number, cell: number, u: number, v: number, dx: number, dy: number): void => {
      const x = ((cell % cols) + 0.5 + u) / cols;
      const y = (Math.floor(cell / cols) + 0.5 + v) / rows;
      for (let corner = 0; corner < 4; corner++) {
        const share = (corner === 1 || corner === 2 ? x : 1 - x) * (corner < 2 ? 1 - y : y);
        terms[first + 2 * corner] = share * dx;
        terms[first + 2 * corner + 1] = share * dy;
      }
    };
    const samples = offsets(sampling);
    for (const { piece, place, weights } of pairs) {
      const [left, right, up, down] = shifted.map((prints) => prints[place]);
      const residual = residuals[piece];
      if (!left || !right || !up || !down || !residual) continue;
      samples.forEach(({ u, v }, at) => {
        // What is too bright for the board's picture has no gradient there.
        const dx = (Math.min(grey(right, at), 255) - Math.min(grey(left, at), 255)) / (2 * step);
        const dy = (Math.min(grey(down, at), 255) - Math.min(grey(up, at), 255)) / (2 * step);
        pull(0, piece, u, v, -dx, -dy);
        pull(8, place, u, v, dx, dy);
        terms[ZOOM] = -(dx * u + dy * v);
        terms[ZOOM + 1] = grey(residual, at);
        fit.add(terms, 3 * (weights[at] ?? 0));
      });
    }
    this.sampling = undefined;
    const changes = fit.solve();
    this.alignment = DEVIATIONS.map((deviation, at) =>
      clamp((this.alignment[at] ?? 0) + (changes[at] ?? 0), -5 * deviation, 5 * deviation),
    );
  }
}

export function fittest(registrations: Registration[], count: number): Registration[] {
  return best(registrations, count, ({ cost }) => -cost);
}

/** A grid with each corner moved by some cells, across and down. */
function moved(grid: Grid, shifts: number[]): Grid {
  const place = homography(grid.corners);
  const corners = mapCorners(rectangle(0, 0, 1, 1), ({ x, y }, at) =>
    place(x + (shifts[2 * at] ?? 0) / grid.cols, y + (shifts[2 * at + 1] ?? 0) / grid.rows),
  );
  return { ...grid, corners };
}

/** The logarithm makes it a ratio that counts, so that plain pieces are told apart as well as busy ones. */
function difference(
  piece: Fingerprint,
  place: Fingerprint,
  light: Float32Array,
  weights: Float32Array,
): number {
  let cost = 0;
  for (let channel = 0; channel < 3; channel++) {
    let count = 0;
    let total = 0;
    let squares = 0;
    for (let sample = 0, at = channel; sample < weights.length; sample++, at += 3) {
      const weight = weights[sample] ?? 0;
      const error = (piece[at] ?? 0) - clamp((place[at] ?? 0) * (light[sample] ?? 1), 0, 255);
      count += weight;
      total += weight * error;
      squares += weight * error * error;
    }
    cost += squares / count - (1 - MEAN_WEIGHT) * (total / count) ** 2;
  }
  return Math.log(NOISE + cost / 3);
}

/** The rim is trusted only once it has been seen to hold no border. */
function innerWeights(sampling: Sampling): Float32Array {
  return Float32Array.from(offsets(sampling), ({ u, v }) =>
    Math.max(Math.abs(u), Math.abs(v)) < 0.37 ? 1 : 0,
  );
}

/** A sample that differs in most pieces lies on a border, a bevel or a printed number, and counts less. */
function sampleWeights(all: (Fingerprint | undefined)[]): Float32Array {
  const residuals = all.filter((print) => print !== undefined);
  const levels = range((residuals[0]?.length ?? 0) / 3).map((sample) => {
    const square = (print: Fingerprint): number =>
      (print[3 * sample] ?? 0) ** 2 + (print[3 * sample + 1] ?? 0) ** 2 + (print[3 * sample + 2] ?? 0) ** 2;
    return Math.exp(sum(residuals.map((print) => Math.log(NOISE + square(print) / 3))) / residuals.length);
  });
  const usual = best(levels, Math.ceil(levels.length / 3), (level) => -level).at(-1) ?? NOISE;
  return Float32Array.from(levels, (level) => Math.min(1, (1.5 * usual) / level) ** 2);
}
