export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: number[]): number {
  return sum(values) / values.length;
}

export function clamp(value: number, least: number, most: number): number {
  return value < least ? least : value > most ? most : value;
}

/** The items with the highest scores, best first. */
export function best<T>(items: T[], count: number, score: (item: T) => number): T[] {
  const scored = items.map((item) => ({ item, score: score(item) }));
  scored.sort((one, other) => other.score - one.score);
  return scored.slice(0, count).map(({ item }) => item);
}

/** Whether a ratio is 1, give or take a factor. */
export function isWithinFactor(ratio: number, most: number): boolean {
  return ratio < most && ratio > 1 / most;
}
