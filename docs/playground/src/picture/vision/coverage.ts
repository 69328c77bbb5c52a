import type { EdgeMap } from "./edges";
import { best, range } from "./numbers";

/** A board may end where the picture does, so the picture's sides count as a weak edge. */
const SIDE = 0.36;
/** A stretch with less edge than this is a break in a line. */
const BREAK = 0.3;

/** Tells in constant time how much of a stretch of one of an edge map's columns is an edge. */
export class Coverage {
  readonly breadth: number;
  /** For each column, the length of its longest line, less its breaks. */
  readonly longest: Float32Array;
  /** The running totals down each column. A column also gets most of its neighbours' edges. */
  private readonly totals: Float32Array;

  constructor({ breadth, length, values }: EdgeMap) {
    this.breadth = breadth;
    const totals = (this.totals = new Float32Array(breadth * (length + 1)));
    const longest = (this.longest = new Float32Array(breadth));
    const run = new Float32Array(breadth);
    for (let t = 0, at = 0; t < length; t++) {
      for (let s = 0; s < breadth; s++, at++) {
        let edge = SIDE;
        if (s > 0 && s < breadth - 1) {
          const own = values[at] ?? 0;
          const beside = (values[at - 1] ?? 0) + (values[at + 1] ?? 0);
          edge = own + 0.9 * (1 - own) * (beside < 1 ? beside : 1);
        }
        totals[at + breadth] = (totals[at] ?? 0) + edge;
        const longer = (run[s] ?? 0) + (edge - BREAK) * (1 / (1 - BREAK));
        run[s] = longer > 0 ? longer : 0;
        if (longer > (longest[s] ?? 0)) longest[s] = longer;
      }
    }
  }

  /** The share of edge in a column, between two rows. */
  of(column: number, from: number, to: number): number {
    const { totals, breadth } = this;
    return ((totals[to * breadth + column] ?? 0) - (totals[from * breadth + column] ?? 0)) / (to - from);
  }

  /** Every pair of the columns with the longest lines that are at least `apart`, in order. */
  pairs(count: number, apart: number): [number, number][] {
    const length = (column: number): number => this.longest[column] ?? 0;
    const peaks = range(this.breadth).filter((s) => length(s) >= length(s - 1) && length(s) > length(s + 1));
    const columns = [...new Set([0, this.breadth - 1, ...best(peaks, count, length)])];
    return columns.flatMap((start) =>
      columns.filter((end) => end - start >= apart).map((end): [number, number] => [start, end]),
    );
  }
}
