// Finds the perspective of a photograph from its long straight lines, and undoes it.

import type { EdgeMap, Edges } from "./edges";
import { homography, type Point, type Quad } from "./geometry";
import { best, sum } from "./numbers";

/** A line of an edge map, which passes `offset` halfway along the map. */
interface Line {
  offset: number;
  slope: number;
  votes: number;
}

/** The lines through one vanishing point. Each has the slope `slope + spread * offset`. */
interface Pencil {
  slope: number;
  spread: number;
}

/** The edges of a part of the picture, in which a board's lines should be level and upright. */
export interface View extends Edges {
  corners: Quad;
}

const SLOPE_STEP = 0.004;
/** With that step, lines may lean by 20 degrees. */
const STEPS = 90;
const LINES = 24;
/** Votes only fall, so lines are sought among this many cells that start with the most. */
const PEAKS = 10_000;
/** How far a line's slope may be from that of its pencil. */
const TOLERANCE = 0.012;
/** A turned view must reach beyond the picture's sides to hold its corners. */
const MARGIN = 0.08;

/** The likeliest straightened views. */
export function straightened(edges: Edges): View[] {
  const [vertical, horizontal] = [pencils(edges.vertical), pencils(edges.horizontal)];
  const { breadth: width, length: height } = edges.vertical;
  const isSquareOn = ({ slope, spread }: Pencil, breadth: number): boolean =>
    Math.max(Math.abs(slope), Math.abs(slope + spread * breadth)) < SLOPE_STEP / 2;
  return vertical.flatMap((down) =>
    horizontal.flatMap((across) => {
      if (isSquareOn(down, width) && isSquareOn(across, height)) return [];
      const crossing = (u: number, v: number): Point => {
        const [lean, tilt] = [
          down.slope + down.spread * u * width,
          across.slope + across.spread * v * height,
        ];
        const x = (u * width + lean * ((v - 0.5) * height - (tilt * width) / 2)) / (1 - lean * tilt);
        return { x, y: v * height + tilt * (x - width / 2) };
      };
      const [low, high] = [-MARGIN, 1 + MARGIN];
      return warp(edges, [
        crossing(low, low),
        crossing(high, low),
        crossing(high, high),
        crossing(low, high),
      ]);
    }),
  );
}

function warp({ vertical, horizontal }: Edges, corners: Quad): View {
  const { breadth, length } = vertical;
  const [width, height] = [Math.round(breadth * (1 + 2 * MARGIN)), Math.round(length * (1 + 2 * MARGIN))];
  const [down, across] = [new Float32Array(width * height), new Float32Array(width * height)];
  const place = homography(corners);
  for (let row = 0; row < height; row++) {
    for (let col = 0; col < width; col++) {
      const point = place(col / width, row / height);
      const x = Math.round(point.x);
      const y = Math.round(point.y);
      if (!(x >= 0 && x < breadth && y >= 0 && y < length)) continue;
      down[row * width + col] = vertical.values[y * breadth + x] ?? 0;
      across[col * height + row] = horizontal.values[x * length + y] ?? 0;
    }
  }
  return {
    corners,
    vertical: { breadth: width, length: height, values: down },
    horizontal: { breadth: height, length: width, values: across },
  };
}

/** Any two lines give a pencil. The one that most lines agree with is returned, and any close rival. */
function pencils(map: EdgeMap): Pencil[] {
  const lines = strongestLines(map);
  const miss = ({ slope, spread }: Pencil, line: Line): number =>
    Math.abs(slope + spread * line.offset - line.slope) / TOLERANCE;
  const members = (pencil: Pencil): Line[] => lines.filter((line) => miss(pencil, line) < 1);
  const support = (pencil: Pencil): number =>
    sum(members(pencil).map((line) => line.votes ** 2 * (1 - miss(pencil, line) ** 2)));
  let candidates = lines
    .flatMap((one, index) => lines.slice(0, index).map((other) => [one, other] as const))
    .filter(([one, other]) => Math.abs(one.offset - other.offset) > map.breadth / 8)
    .map(through)
    .filter(({ spread }) => Math.abs(spread) * map.breadth < 0.6);
  const found: Pencil[] = [];
  while (found.length < 2) {
    const [pencil] = best(candidates, 1, support);
    if (!pencil) break;
    if (found[0] && support(pencil) < support(found[0]) / 3) break;
    const taken = members(pencil);
    found.push(through(taken));
    const isNew = (line: Line): boolean => !taken.includes(line);
    candidates = candidates.filter((other) => best(members(other), 2, ({ votes }) => votes).some(isNew));
  }
  return found;
}

/** The pencil that fits some lines best, by least squares. */
function through(lines: readonly Line[]): Pencil {
  const mean = (of: (line: Line) => number): number =>
    sum(lines.map((line) => line.votes ** 2 * of(line))) / sum(lines.map(({ votes }) => votes ** 2));
  const [offset, slope] = [mean((line) => line.offset), mean((line) => line.slope)];
  const spread =
    mean((line) => (line.offset - offset) * line.slope) / mean((line) => (line.offset - offset) ** 2);
  return { slope: slope - spread * offset, spread };
}

/** A Hough transform. Each line that is found takes its points' votes away from all others. */
function strongestLines({ breadth, length, values }: EdgeMap): Line[] {
  const margin = Math.ceil((STEPS * SLOPE_STEP * length) / 2) + 1;
  const offsets = breadth + 2 * margin;
  const votes = new Int16Array((2 * STEPS + 1) * offsets);
  const vote = (voters: Point[], amount: number): void => {
    const [xs, ys] = [new Float64Array(voters.map(({ x }) => x)), new Float64Array(voters.map(({ y }) => y))];
    for (let step = -STEPS, first = margin + 0.5; step <= STEPS; step++, first += offsets) {
      for (let voter = 0; voter < xs.length; voter++) {
        const at = (first + (xs[voter] ?? 0) - step * SLOPE_STEP * (ys[voter] ?? 0)) | 0;
        votes[at] = (votes[at] ?? 0) + amount;
      }
    }
  };
  let points: Point[] = [];
  for (let t = 0; t < length; t += 3) {
    for (let x = 1, at = t * breadth + 1; x < breadth; x++, at++) {
      if ((values[at] ?? 0) > 0.5 && (values[at - 1] ?? 0) <= 0.5) points.push({ x, y: t - length / 2 });
    }
  }
  vote(points, 1);

  const near = (at: number): number => (votes[at - 1] ?? 0) + 2 * (votes[at] ?? 0) + (votes[at + 1] ?? 0);
  const peaks = highest(votes, PEAKS);
  const lines: Line[] = [];
  while (lines.length < LINES) {
    const peak = peaks.reduce((top, at) => (near(at) > near(top) ? at : top), 0);
    const most = near(peak);
    if (most === 0) break;
    const [offset, slope] = [(peak % offsets) - margin, (Math.floor(peak / offsets) - STEPS) * SLOPE_STEP];
    const isOn = ({ x, y }: Point): boolean => Math.abs(offset + slope * y - x) < 2;
    vote(points.filter(isOn), -1);
    points = points.filter((point) => !isOn(point));
    lines.push({ offset, slope, votes: most });
  }
  return lines;
}

/** The indices of the highest counts: at most `most` of them. */
function highest(counts: Int16Array, most: number): number[] {
  const histogram = new Int32Array(1 << 15);
  for (let at = 0; at < counts.length; at++)
    histogram[counts[at] ?? 0] = (histogram[counts[at] ?? 0] ?? 0) + 1;
  let floor = histogram.length - 1;
  for (let taken = histogram[floor] ?? 0; floor > 0 && taken <= most;) taken += histogram[--floor] ?? 0;
  const found: number[] = [];
  for (let at = 0; at < counts.length; at++) if ((counts[at] ?? 0) > floor) found.push(at);
  return found;
}
