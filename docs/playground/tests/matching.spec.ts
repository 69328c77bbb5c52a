import { expect, test } from "@playwright/test";

import { tieBroken } from "../src/picture/arrangement";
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

test("only a tie is broken without asking, and its pair is marked", () => {
  const match = (rival: number) => ({
    pieces: [2, 0, 1, 3],
    gap: 3,
    kinds: [0, 1, 2, 3],
    doubtful: [],
    costs: [
      [9, 1, rival, 9],
      [9, rival, 1, 9],
      [1, 9, 9, 9],
      [1, 1, 1, 1],
    ],
  });
  expect(tieBroken(match(1.1))).toMatchObject({ pieces: [2, 1, 0, 3], doubtful: [0, 1] });
  expect(tieBroken(match(2))).toEqual(match(2));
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
