import { expect, test } from "@playwright/test";

import { assign, regrets } from "../src/picture/vision/assignment";
import { Random } from "./pictures/random";
import { equip, trial } from "./pictures/trial.js";

function permutations(items: number[]): number[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((first) =>
    permutations(items.filter((item) => item !== first)).map((rest) => [first, ...rest]),
  );
}

test("assignments and their regrets agree with trying every permutation", () => {
  const random = new Random(1);
  const all = permutations([0, 1, 2, 3, 4]);
  for (let round = 0; round < 40; round++) {
    const costs = all[0].map(() => all[0].map(() => Math.floor(random.between(0, 10))));
    const total = (columns: number[]) => columns.reduce((sum, col, row) => sum + costs[row][col], 0);
    const least = (some: number[][]) => Math.min(...some.map(total));
    const columns = assign(costs);
    expect(columns.toSorted()).toEqual(all[0]);
    expect(total(columns)).toBe(least(all));
    expect(regrets(costs, columns)).toEqual(
      costs.map((line, row) =>
        line.map((_, col) => least(all.filter((one) => one[row] === col)) - least(all)),
      ),
    );
  }
});

test("drawn screenshots are solved with no correction, or else marked doubtful", async ({ page }) => {
  test.slow();
  await equip(page);
  const failures = [];
  for (let seed = 1; seed <= 12; seed++) {
    const { isRight, isMarked, outcome } = await trial(page, seed);
    if (!isRight) failures.push(`seed ${seed}: ${outcome}`);
    expect(isRight || isMarked, `seed ${seed} is ${outcome}, and not marked`).toBe(true);
  }
  // Fonts and JPEG encoders differ between machines, so the screenshots do too.
  expect(failures.length, failures.join("; ")).toBeLessThanOrEqual(1);
});
