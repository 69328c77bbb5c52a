import { range } from "./numbers";

/** Weighted linear least squares with a Gaussian prior on each unknown, by the normal equations. */
export class LeastSquares {
  private readonly size: number;
  /** The upper triangle of the equations, with the right-hand side as a last column. */
  private readonly matrix: Float64Array;

  /** Without observations the unknowns are `expected`, give or take their `deviations`. */
  constructor(expected: number[], deviations: number[]) {
    const size = (this.size = expected.length);
    this.matrix = new Float64Array(size * (size + 1));
    deviations.forEach((deviation, row) => {
      this.matrix[row * (size + 1) + row] = 1 / deviation ** 2;
      this.matrix[row * (size + 1) + size] = (expected[row] ?? 0) / deviation ** 2;
    });
  }

  /** Observes that the unknowns times the first entries of `terms` add up to its last entry. */
  add(terms: Float64Array, weight: number): void {
    const { size, matrix } = this;
    for (let row = 0; row < size; row++) {
      const scaled = weight * (terms[row] ?? 0);
      for (let col = row, at = row * (size + 2); col <= size; col++, at++) {
        matrix[at] = (matrix[at] ?? 0) + scaled * (terms[col] ?? 0);
      }
    }
  }

  /** The prior makes the matrix positive definite, so elimination needs no pivoting. */
  solve(): number[] {
    const { size, matrix } = this;
    const entry = (row: number, col: number): number => matrix[row * (size + 1) + col] ?? 0;
    for (let pivot = 0; pivot < size; pivot++) {
      for (let row = pivot + 1; row < size; row++) {
        const factor = entry(pivot, row) / entry(pivot, pivot);
        for (let col = row; col <= size; col++) {
          matrix[row * (size + 1) + col] = entry(row, col) - factor * entry(pivot, col);
        }
      }
    }
    const unknowns = range(size).fill(0);
    for (let row = size - 1; row >= 0; row--) {
      const rest = unknowns.reduce((total, value, col) => total + value * entry(row, col), 0);
      unknowns[row] = (entry(row, size) - rest) / entry(row, row);
    }
    return unknowns;
  }
}
