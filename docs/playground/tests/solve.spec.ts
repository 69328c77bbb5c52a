import { expect, type Page } from "@playwright/test";

import { board, button, heading, holdWork, instruction, open, PHONE, reload, test, text } from "./page";

const HARDEST = "8 6 7/2 5 4/3 0 1";
/** The request of the search for a proof, as against a quick answer or a method. */
const PROOF = /"metric":"\w+","timeLimit":10\}/;

/** A toy in the hand. It makes the move that the page asks for, and fails if it cannot. */
function toy(rows: string) {
  const cols = rows.split("/")[0].split(" ").length;
  const tiles = rows.split(/[ /]/).map(Number);
  async function obey(page: Page, moves = Infinity) {
    await expect(instruction(page)).toHaveText(/^Slide/);
    for (let made = 0; made < moves; made++) {
      const [, tile, way] = /^Slide (\d+) (\w+)$/.exec(await instruction(page).innerText()) ?? [];
      if (!tile) break;
      const from = tiles.indexOf(Number(tile));
      const to = from + { left: -1, right: 1, up: -cols, down: cols }[way];
      expect(tiles[to], `${tile} cannot go ${way}`).toBe(0);
      [tiles[to], tiles[from]] = [tiles[from], 0];
      const before = await page.locator(".lead p").innerText();
      await page.keyboard.press("ArrowRight");
      await expect(page.locator(".lead p")).not.toHaveText(before);
    }
  }
  return { obey, isSolved: () => tiles.every((tile, at) => tile === (at + 1) % tiles.length) };
}

test("a pasted board is solved, played through and copied", async ({ page }) => {
  await open(page);
  await button(page, "Paste text").click();
  await expect(text(page)).toBeFocused();
  await text(page).fill("[[4, 1, 2], [5, None, 3]]");
  await expect(heading(page, "5 moves")).toBeVisible();
  await expect(page.getByText("Proved shortest", { exact: true })).toBeVisible();
  await expect(page.getByText("States expanded")).toBeHidden();
  await expect(instruction(page)).toHaveText("Slide 5 right");
  await expect(page.locator(".piece.marked")).toHaveText("5");
  await board(page, /^Start/).click();
  await expect(board(page, "After move 1: 4 1 2; empty 5 3")).toBeVisible();
  await page.getByLabel("Speed").selectOption("Fast");
  await button(page, "Play through").click();
  await expect(board(page, "After move 5: 1 2 3; 4 5 empty")).toBeVisible();
  await expect(instruction(page)).toHaveText("Solved!");
  await button(page, "Previous move").click();
  await reload(page, /shown=4/);
  await expect(board(page, "After move 4: 1 2 empty; 4 5 3")).toBeVisible();
  await page.getByText("All the moves").click();
  await page.getByLabel("Each move names").selectOption("blank");
  await expect(page.getByRole("list", { name: "Moves" })).toHaveText("LURRD");
  await button(page, "Copy moves").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("L U R R D");
});

test("the speed sets the time for each move", async ({ page }) => {
  await page.clock.install();
  await open(page, { puzzle: HARDEST });
  await page.getByLabel("Speed").selectOption("Slow");
  await page.clock.pauseAt(Date.now() + 600_000);
  await button(page, "Play through").click();
  await page.clock.runFor(3000);
  await expect(page.getByText("Move 1 of 31")).toBeVisible();
  await page.clock.runFor(1000);
  await expect(page.getByText("Move 2 of 31")).toBeVisible();
});

test("an answer that is being followed outlives the proof and a reload", async ({ page }) => {
  const rows = "0 15 14 13/12 11 10 9/8 7 6 5/4 3 2 1";
  const [letGo, mine] = [await holdWork(page, PROOF), toy(rows)];
  await open(page, { puzzle: rows });
  await expect(page.getByText("Not proved shortest")).toBeVisible({ timeout: 60_000 });
  const length = await page.locator(".verdict h2").innerText();
  await mine.obey(page, 5);
  await letGo();
  const proved = page.getByText(/^Proved shortest|It can be done in/);
  // On a slow machine the first ten seconds do not suffice.
  await expect(proved.or(button(page, "Search longer"))).toBeVisible();
  if (await proved.isHidden()) await button(page, "Search longer").click();
  await expect(proved).toBeVisible({ timeout: 70_000 });
  await expect(heading(page, length)).toBeVisible();
  await mine.obey(page, 5);
  await reload(page, /shown=10/);
  await expect(page.getByText(/^Move 11 of/)).toBeVisible();
  await mine.obey(page);
  expect(mine.isSolved()).toBe(true);
});

test("a shorter answer is only offered, and each way to take it suits the toy", async ({ page }) => {
  const rows = "4 1 2/5 0 3";
  await open(page, { puzzle: rows, answer: "UDLURRD" });
  await expect(button(page, "Take a shorter way: 5 moves")).toBeVisible();
  const mine = toy(rows);
  await mine.obey(page, 1);
  await button(page, "Start again with it").click();
  await expect(page.getByText("Move 1 of 5")).toBeVisible();
  await page.goBack();
  await expect(page.getByText("Move 2 of 7")).toBeVisible();
  await button(page, "Search from here").click();
  await expect(heading(page, "6 moves")).toBeVisible();
  await mine.obey(page);
  expect(mine.isSolved()).toBe(true);
});

test("an answer that meets the lower bound is proved, whichever search found it", async ({ page }) => {
  await open(page, { puzzle: HARDEST });
  await button(page, "Next move").click();
  await expect(page).toHaveURL(/answer=/);
  // This search only ever says that 31 moves are needed.
  await page.addInitScript(() => {
    Worker.prototype.postMessage = function () {
      this.dispatchEvent(
        new MessageEvent("message", {
          data: { kind: "progress", progress: { kind: "search", lower_bound: 31 } },
        }),
      );
    };
  });
  await page.reload();
  await expect(page.getByText("Proved shortest", { exact: true })).toBeVisible();
  await expect(page.getByText(/No solution has fewer|Not proved/)).toBeHidden();
});

test("a method goes in stages, and takes over where the toy stands", async ({ page }) => {
  await open(page, { puzzle: HARDEST });
  const mine = toy(HARDEST);
  await mine.obey(page, 3);
  await page.getByRole("radio", { name: "In stages, to learn" }).check();
  await expect(page.getByText(/^Move 1 of \d+ · Place 1$/)).toBeVisible();
  await expect(page.getByText(/^Stage 1 of 3/)).toBeVisible();
  await page.getByRole("radio", { name: "In stages, to learn" }).blur();
  await mine.obey(page);
  expect(mine.isSolved()).toBe(true);
});

test("an answer names its goal and metric, and draws the goal", async ({ page }) => {
  await open(page, { puzzle: "fifteen-shallow" });
  await page.getByLabel("Examples").selectOption("klotski");
  await expect(heading(page, "81 moves")).toBeVisible();
  await page.getByLabel("One move is").selectOption("step");
  await expect(heading(page, "116 moves")).toBeVisible();
  await expect(
    page.getByText("Goal: the red piece to its outline. A move: one piece, one cell."),
  ).toBeVisible();
  await expect(board(page, /^Goal: .*; empty A A empty; empty A A empty$/)).toBeVisible();
  await button(page, "To the end").click();
  await expect(board(page, /^After move 116: .*; \w+ A A \w+; \w+ A A \w+\. Goal/)).toBeVisible();
});

test("settings end with their puzzle, but outlive a correction", async ({ page }) => {
  await open(page, { puzzle: "klotski", metric: "step" });
  await button(page, "Edit").click();
  await button(page, "Use this puzzle").click();
  await expect(heading(page, "81 moves")).toBeVisible();

  await open(page, { puzzle: "1 2 0/3 4 5/6 7 8", goal: "first", metric: "line", method: "rows" });
  await text(page).fill("1 0 2/3 4 5/6 7 8");
  await expect(page.getByText("Goal: gap first. A move: a run of tiles.")).toBeVisible();
  await text(page).fill(HARDEST);
  await expect(heading(page, "31 moves")).toBeVisible();
  await expect(board(page, "Goal: 1 2 3; 4 5 6; 7 8 empty")).toBeVisible();
});

test("every example opens", async ({ page }) => {
  await open(page, { puzzle: HARDEST });
  const options = page.getByLabel("Examples").locator("option");
  await expect(options.nth(10)).toBeAttached();
  for (const option of (await options.all()).slice(1)) {
    await page.getByLabel("Examples").selectOption(await option.getAttribute("value"));
    await expect(page.getByText("Proved shortest", { exact: true })).toBeVisible();
    await expect(instruction(page)).toHaveText(/^Slide/);
  }
});

test("a scramble keeps the goal and the distance, and Back undoes it", async ({ page }) => {
  await open(page, { puzzle: "fifteen-shallow" });
  await page.getByLabel("Goal", { exact: true }).selectOption("snail");
  await page.getByLabel("Size").selectOption("3×3");
  await page.getByLabel("Distance").selectOption("10");
  await button(page, "Scramble").click();
  await expect(heading(page, "10 moves")).toBeVisible();
  await button(page, "To the end").click();
  await expect(board(page, "After move 10: 1 2 3; 8 empty 4; 7 6 5")).toBeVisible();
  await button(page, "Go back").click();
  await expect(text(page)).toHaveValue("fifteen-shallow");
});

test("a scramble that is still running does not overwrite a paste", async ({ page }) => {
  const letGo = await holdWork(page, /scramble/);
  await open(page, { puzzle: "1 2/0 3" });
  await button(page, "Scramble").click();
  await expect(button(page, "Stop scrambling")).toBeVisible();
  await text(page).fill(HARDEST);
  await expect(button(page, "Scramble")).toBeVisible();
  await letGo();
  await expect(heading(page, "31 moves")).toBeVisible();
  await expect(text(page)).toHaveValue(HARDEST);
});

test("a mistake is shown at its place", async ({ page }) => {
  await open(page, { puzzle: "1 2 3\n4 5 5\n7 8 0" });
  await expect(page.getByRole("alert")).toHaveText("Line 2, column 5: 5 appears twice; 6 is missing.");
  expect(await page.locator("mark").evaluate((mark) => mark.previousSibling?.textContent)).toBe(
    "1 2 3\n4 5 ",
  );
});

test("a hard board gets a labelled answer, and its search can be stopped", async ({ page }) => {
  await open(page, {
    puzzle: "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13",
    goal: "first",
  });
  await button(page, "Stop").click();
  await expect(page.getByText("You stopped the search")).toBeVisible();
  await button(page, "Search longer").click();
  await expect(page.getByText("Not proved shortest")).toBeVisible({ timeout: 60_000 });
  await button(page, "To the end").click();
  await expect(board(page, /^After move \d+: empty 1 2 3 4; 5 6 7 8 9; 10 11/)).toBeVisible();
});

test("a board of another shape is solved, shown and compared", async ({ page }) => {
  await open(page, { puzzle: "shape: triangle; 1/0 3/2 4 5" });
  await expect(heading(page, "3 moves")).toBeVisible();
  await button(page, "To the end").click();
  await expect(board(page, /^After move 3/)).toHaveAccessibleName(
    /row 2, column 1: tile 2;.* row 3, column 3: empty$/,
  );
  for (const tab of ["Play", "Compare"]) await button(page, tab).click();
  await button(page, "Run").click();
  await expect(heading(page, "Finished")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("an unsolvable board is checked first, and only then mended", async ({ page }) => {
    await open(page, { puzzle: "1 2 3/4 5 6/0 8 7" });
    await expect(heading(page, "Please check your entry")).toBeVisible();
    await expect(page.getByText(/mend/)).toBeHidden();
    await button(page, "Correct my entry").tap();
    await expect(button(page, "row 3, column 2: tile 8")).toBeVisible();
    await page.goBack();
    await button(page, "It is the same").tap();
    await expect(page.getByText("The parity is wrong")).toBeVisible();
    await button(page, "Swap 7 and 8 to mend it").tap();
    await expect(heading(page, "2 moves")).toBeVisible();
  });

  test("the instruction, the board and its button are in sight together", async ({ page }) => {
    for (const puzzle of [HARDEST, "klotski"]) {
      await open(page, { puzzle });
      for (const part of [
        instruction(page),
        board(page, /^Start/),
        button(page, "Next move"),
        page.getByLabel("Speed"),
      ]) {
        await expect(part).toBeInViewport({ ratio: 1 });
      }
    }
  });
});
