import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";

import { board, button, heading, open, test } from "./page";

/** Russell and Norvig's board, for which they give a Manhattan distance of 18 and 26 moves. */
const TEXTBOOK = { tab: "compare", puzzle: "7 2 4/5 0 6/8 3 1", goal: "first", seconds: "60" };

const lanes = (page: Page) => page.getByRole("list", { name: "States expanded" }).getByRole("listitem");
const states = (page: Page, name: string) => page.getByRole("list", { name }).getByRole("listitem");
const conclusion = (page: Page) => page.locator(".conclusion");

async function run(page: Page) {
  await button(page, /^Run/).click();
  await expect(heading(page, "Finished")).toBeVisible({ timeout: 90_000 });
}

async function csv(page: Page) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "CSV").click()]);
  const rows = (await readFile(await download.path(), "utf8")).trim().split("\n");
  return rows.map((row) => row.split(",", 2).join());
}

test("a lesson starts from a preset, and ends with a conclusion", async ({ page }) => {
  await open(page);
  await button(page, "Compare").click();
  await expect(board(page, "Start: 7 2 4; 5 empty 6; 8 3 1")).toBeVisible();
  await page.getByRole("radio", { name: "Greedy or A*" }).check();
  await run(page);
  await expect(conclusion(page)).toHaveText(
    /^Greedy best-first search with Manhattan distance did the least work.* The shortest found is 26 moves, but greedy .* took \d+\.$/,
  );
});

test("a comparison gives counts, a table, CSV, and plots in the colours of its bars", async ({ page }) => {
  await open(page, { tab: "compare", puzzle: "8 6 7/2 5 4/3 0 1", heuristics: "manhattan", seconds: "60" });
  await run(page);
  // Breadth-first search sees nearly all of the 181,440 boards.
  await expect(lanes(page)).toHaveText([
    /^Breadth-first search181,\d+31 moves/,
    /^A\* with Manhattan distance.*31 moves/,
    /^IDA\*/,
  ]);
  await page.getByText("Tables and plots of").click();
  const report = page.frameLocator("iframe");
  await expect(report.getByRole("row", { name: /astar:manhattan 31/ }).first()).toBeVisible();
  const bars = await page
    .locator(".track > span")
    .evaluateAll((all) => all.map((bar) => getComputedStyle(bar).backgroundColor));
  const lines = await report
    .locator("figure li path")
    .evaluateAll((all) => all.map((line) => getComputedStyle(line).stroke));
  expect([bars, new Set(bars).size]).toEqual([lines, 3]);
  expect(await csv(page)).toEqual(["status,length", "solved,31", "solved,31", "solved,31"]);
});

test("results outlive a changed tick, the next puzzle and another tab", async ({ page }) => {
  await open(page, {
    tab: "compare",
    puzzle: "five-random",
    algorithms: "bfs,astar",
    heuristics: "manhattan",
  });
  await run(page);
  const before = await lanes(page).allTextContents();
  expect(before[0]).toContain("solved 20 of 20");
  await button(page, "Next puzzle").click();
  await expect(board(page, /^Puzzle 2/)).toBeVisible();
  for (const tab of ["Solve", "Compare"]) await button(page, tab).click();
  await expect(heading(page, "Finished")).toBeVisible();
  await page.getByText("Choose the strategies yourself").click();
  await page.getByRole("checkbox", { name: "IDA*", exact: true }).check();
  await expect(heading(page, "Your last run")).toBeVisible();
  await expect(lanes(page)).toHaveText(before);
});

test("without a ticked heuristic, A* and IDA* name the same one, whatever ran before", async ({ page }) => {
  const counts = async (heuristics: string) => {
    await open(page, { ...TEXTBOOK, algorithms: "astar,ida", heuristics });
    await expect(heading(page, "Finished")).toBeHidden();
    await run(page);
    return lanes(page).allTextContents();
  };
  const first = await counts("");
  expect(first).toEqual([
    expect.stringMatching(/^A\* with linear conflicts/),
    expect.stringMatching(/^IDA\* with linear conflicts/),
  ]);
  await counts("pdb");
  expect(await counts("")).toEqual(first);
});

test("counts grow, and Stop keeps what has finished", async ({ page }) => {
  await open(page, {
    tab: "compare",
    puzzle: "fifteen",
    algorithms: "ida,greedy,rbfs",
    heuristics: "misplaced",
    seconds: "0.5",
  });
  await run(page);
  await expect(lanes(page).first()).toContainText("ran out of time");
  await expect(conclusion(page)).toContainText(
    "IDA* with misplaced tiles and recursive best-first search with misplaced tiles ran out of time.",
  );

  await open(page, {
    tab: "compare",
    puzzle: "fifteen",
    algorithms: "greedy,rbfs",
    heuristics: "manhattan",
    seconds: "60",
  });
  await expect(heading(page, "Your last run")).toBeVisible();
  await button(page, "Run").click();
  const count = lanes(page).last().locator("b");
  await expect(count).toHaveText(/\d/);
  await expect(count).not.toHaveText(await count.innerText());
  await button(page, "Stop").click();
  await expect(heading(page, "Stopped")).toBeVisible();
  await expect(lanes(page)).toHaveText([/\d moves$/, /you stopped it here$/]);
  await expect(conclusion(page)).toHaveText(/^Greedy best-first search with Manhattan distance expanded/);
  expect(await csv(page)).toEqual(["status,length", expect.stringMatching(/^solved,\d+$/)]);
});

test("an unsolvable puzzle does not look solved", async ({ page }) => {
  for (const puzzle of ["1 2 3/4 5 6/8 7 0", "Ab. goal: ..A"]) {
    await open(page, { tab: "compare", puzzle, algorithms: "bfs" });
    await expect(heading(page, "Ready")).toBeVisible();
    await run(page);
    await expect(lanes(page)).toHaveText([/no solution exists$/]);
    await expect(conclusion(page)).toHaveText(/^There is no solution\./);
  }
});

test("a search tree grows by its new successors, and ends with the path", async ({ page }) => {
  await open(page, { ...TEXTBOOK, view: "steps" });
  await expect(states(page, "Being expanded")).toHaveText([/f = 0\+18 = 18$/]);
  await expect(states(page, "Successors")).toHaveText(Array(4).fill(/new$/));
  await expect(board(page, "The search tree, of 5 nodes")).toBeVisible();
  const next = await states(page, "Frontier").first().getByRole("img").getAttribute("aria-label");
  await button(page, "Next step").click();
  await expect(states(page, "Being expanded").getByRole("img")).toHaveAccessibleName(next ?? "");
  await expect(board(page, "The search tree, of 7 nodes")).toBeVisible();
  await expect(heading(page, "Frontier: 5 states")).toBeVisible();
  await button(page, "To the end").click();
  await expect(heading(page, "The goal is reached")).toBeVisible();
  await expect(board(page, "After move 26: empty 1 2; 3 4 5; 6 7 8")).toBeVisible();
  await expect(page.locator(".tree g.solution path")).toHaveAttribute("d", /^(M[^M]+){27}$/);
});

test("each algorithm is explained by its own rule", async ({ page }) => {
  await open(page, { ...TEXTBOOK, view: "steps", traced: "greedy:misplaced" });
  await expect(page.getByText("the lowest h")).toBeVisible();
  await expect(states(page, "Being expanded")).toHaveText([/h = 8$/]);
  await page.getByLabel("Algorithm").selectOption("ida");
  await page.getByLabel("Heuristic").selectOption("manhattan");
  await expect(page.getByText("In iteration 1, the bound is 18.")).toBeVisible();
  await button(page, "Next step").click();
  await expect(states(page, "Successors").filter({ hasText: "= 20" }).first()).toContainText(
    "over the bound",
  );
  await button(page, "To the end").click();
  await button(page, "Previous step").click();
  await expect(page.getByText("In iteration 5, the bound is 26.")).toBeVisible();
});

test("the stepper counts as the race does", async ({ page }) => {
  const algorithms = ["bfs", "astar", "ida", "greedy"];
  for (const puzzle of ["4 1 3/7 0 6/5 2 8\n", "Abc/db./... goal: .../.../..A"]) {
    await open(page, {
      tab: "compare",
      puzzle,
      algorithms: algorithms.join(),
      heuristics: "misplaced",
      seconds: "60",
    });
    await expect(heading(page, "Ready")).toBeVisible();
    await run(page);
    const counts = await lanes(page).locator("b").allTextContents();
    for (const [index, algorithm] of algorithms.entries()) {
      await open(page, {
        tab: "compare",
        puzzle,
        view: "steps",
        traced: `${algorithm}:misplaced`,
        expansion: "99999",
      });
      await expect(page.getByLabel("Algorithm")).toHaveValue(algorithm);
      await expect(page.getByText(`after ${counts[index]} expansions`)).toBeVisible();
    }
  }
});
