// The assignment problem: each row of a square matrix gets a column of its own, at the least total cost.

import { range } from "./numbers";

/** The column of each row, by the Hungarian method with shortest augmenting paths. Costs are finite. */
export function assign(costs: number[][]): number[] {
  const size = costs.length;
  const [rowPotential, colPotential] = [new Float64Array(size), new Float64Array(size + 1)];
  // The extra column holds the row that is being added.
  const owner = new Int32Array(size + 1).fill(-1);
  for (let added = 0; added < size; added++) {
    const slack = new Float64Array(size).fill(Infinity);
    const [previous, reached] = [new Int32Array(size), new Uint8Array(size + 1)];
    let col = size;
    owner[size] = added;
    for (let row = added; row >= 0; row = owner[col] ?? -1) {
      reached[col] = 1;
      const from = col;
      let least = Infinity;
      for (let to = 0; to < size; to++) {
        if (reached[to]) continue;
        const reduced = (costs[row]?.[to] ?? 0) - (rowPotential[row] ?? 0) - (colPotential[to] ?? 0);
        if (reduced < (slack[to] ?? 0)) [slack[to], previous[to]] = [reduced, from];
        if ((slack[to] ?? 0) < least) [least, col] = [slack[to] ?? 0, to];
      }
      if (least === Infinity) throw new Error("the pictures could not be compared");
      for (let to = 0; to <= size; to++) {
        if (reached[to]) {
          const held = owner[to] ?? 0;
          rowPotential[held] = (rowPotential[held] ?? 0) + least;
          colPotential[to] = (colPotential[to] ?? 0) - least;
        } else slack[to] = (slack[to] ?? 0) - least;
      }
    }
    for (; col < size; col = previous[col] ?? size) owner[col] = owner[previous[col] ?? size] ?? -1;
  }
  return range(size).map((row) => owner.indexOf(row));
}

/**
 * For each row and column, how much more than the best assignment, `columns`, is paid by the best
 * one that joins them. That is a shortest cycle of rows which take each other's columns.
 */
export function regrets(costs: number[][], columns: number[]): number[][] {
  const taking = (row: number, col: number): number =>
    (costs[row]?.[col] ?? 0) - (costs[row]?.[columns[row] ?? 0] ?? 0);
  const paths = columns.map((_, row) => columns.map((col) => taking(row, col)));
  paths.forEach((onward, via) => {
    for (const path of paths) {
      onward.forEach((rest, to) => (path[to] = Math.min(path[to] ?? 0, (path[via] ?? 0) + rest)));
    }
  });
  return costs.map((line, row) =>
    line.map((_, col) => taking(row, col) + (paths[columns.indexOf(col)]?.[row] ?? 0)),
  );
}
