import { expect, type Page } from "@playwright/test";
import { generate, solve } from "slidewise";

import { levelsOf } from "../src/play/levels";
import { button, centre, drag, figure, heading, open, PHONE, reload, test, touchScreen } from "./page";

/** Rush Hour in two moves: B up, and the red car out. */
const JAM = "....../...B../AA.B../...C../...C../......";

test("tiles move by mouse and keys, and moves are undone", async ({ page }) => {
  await open(page, { tab: "play", puzzle: "4 1 2/5 0 3" });
  await expect(figure(page, "Fewest")).toHaveText("5");
  await button(page, /^tile 4,/).click();
  await button(page, /^tile 5,/).click();
  await expect(figure(page, "Moves")).toHaveText("1");
  await page.keyboard.press("ArrowDown");
  await reload(page, /played=5\+4/);
  await button(page, /^tile 2,/).press("Enter");
  await expect(figure(page, "Moves")).toHaveText("4");
  await reload(page, /turns=1-1-2/);
  await button(page, "Undo").click();
  await expect(figure(page, "Moves")).toHaveText("2");
  await expect(button(page, "tile 1, row 1, column 2")).toBeVisible();
  await button(page, "Restart").click();
  await expect(figure(page, "Moves")).toHaveText("0");
  await page.goBack();
  await button(page, /^tile 2,/).click();
  await button(page, "Hint").click();
  await expect(page.getByText("Slide 3 up. The goal is 1 move away.")).toBeVisible();
  await button(page, "Do it").click();
  await expect(heading(page, "Solved!")).toBeVisible();
  await expect(page.getByText("the fewest possible")).toBeVisible();
});

test("a block is dragged round a corner as one move, and moves by keys", async ({ page }) => {
  await open(page, { tab: "play", puzzle: "A..\nb.c\ngoal:\n...\n..A" });
  const [[left, top], [right, bottom]] = [
    await centre(button(page, /^piece A/)),
    await centre(button(page, /^piece c/)),
  ];
  const middle = (left + right) / 2;
  await drag(page, [left, top], [middle, top], [middle, bottom], [right, bottom]);
  await expect(button(page, "piece A, row 2, column 2")).toBeVisible();
  await expect(figure(page, "Moves")).toHaveText("1");
  await button(page, /^piece c/).press("ArrowUp");
  await button(page, /^piece A/).press("ArrowRight");
  await expect(page.getByText("1 more than the fewest")).toBeVisible();
});

test("a triangle is played by tap, drag and keys", async ({ page }) => {
  await open(page, { tab: "play", puzzle: "shape: triangle; 1/0 3/2 4 5" });
  await expect(figure(page, "Fewest")).toHaveText("3");
  const empty = await centre(button(page, /^tile 2,/));
  await button(page, /^tile 2,/).click();
  await expect(button(page, "tile 2, row 2, column 1")).toBeVisible();
  await drag(page, await centre(button(page, /^tile 4,/)), empty);
  await expect(button(page, "tile 4, row 3, column 1")).toBeVisible();
  await button(page, /^tile 5,/).press("ArrowLeft");
  await expect(page.getByText("the fewest possible")).toBeVisible();
});

test("a tile with two empty neighbours asks on the board where to go", async ({ page }) => {
  await open(page, { tab: "play", puzzle: "edges: a-b-c; . sun . goal: * * sun" });
  await button(page, "tile sun, cell b").press("Enter");
  await expect(page.locator(".board").getByRole("button", { name: "To cell a" })).toBeVisible();
  await button(page, "To cell c").click();
  await expect(heading(page, "Solved!")).toBeVisible();
  await expect(button(page, "To cell a")).toBeHidden();
});

test("a tile goes round a torus, even if its label is a direction", async ({ page }) => {
  await open(page, { tab: "play", puzzle: "shape: torus; . L R/U D X goal: R L ./U D X" });
  await button(page, /^tile R,/).press("ArrowRight");
  await expect(heading(page, "Solved!")).toBeVisible();
});

test("a picture is cut into the tiles, stays out of the address, and is filled in by a win", async ({
  page,
}) => {
  await open(page, { tab: "play", puzzle: "1 2/0 3" });
  const input = page.locator("input[type=file]");
  await input.setInputFiles({ name: "notes.png", mimeType: "image/png", buffer: Buffer.from("text") });
  await expect(page.getByRole("alert")).toContainText("notes.png is not a picture");
  await input.setInputFiles({ name: "mine.png", mimeType: "image/png", buffer: await page.screenshot() });
  await expect(button(page, "Back to numbers")).toBeVisible();
  await page.reload();
  await expect(button(page, /^tile 3,/).locator("svg")).toHaveAttribute("viewBox", "2 102 96 96");
  expect(page.url().length).toBeLessThan(100);
  await expect(page.locator(".game .whole")).toBeHidden();
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator(".game .whole")).toBeVisible();
});

test("a hint is in words, and its ring is not that of the focus", async ({ page }) => {
  await open(page, { tab: "play", puzzle: JAM });
  await button(page, "Hint").press("Enter");
  await expect(page.getByText("Slide car B up. The goal is 2 moves away.")).toBeVisible();
  await button(page, /^piece A/).focus();
  const drawn = (piece: RegExp) =>
    button(page, piece).evaluate((group) =>
      [".ring", ".focus"].map(
        (part) => getComputedStyle(group.querySelector(part) ?? group).stroke !== "none",
      ),
    );
  expect([await drawn(/^piece B/), await drawn(/^piece A/)]).toEqual([
    [true, false],
    [false, true],
  ]);
  await expect(page.locator(".game .exit")).toHaveText("EXIT");
});

test("each of several goals has the letter and the colour of its piece", async ({ page }) => {
  await open(page, { tab: "play", puzzle: "AB.\nc..\ngoal:\nB..\n..A" });
  const tags = page.locator(".game .tag");
  await expect(tags).toHaveText(["A", "B"]);
  const colour = (element: Element) => getComputedStyle(element).getPropertyValue("--colour");
  const colours = await Promise.all([0, 1].map((index) => tags.nth(index).evaluate(colour)));
  expect(
    await Promise.all([/^piece A/, /^piece B/].map((name) => button(page, name).evaluate(colour))),
  ).toEqual(colours);
  expect(colours[0]).not.toBe(colours[1]);
});

test("levels come by difficulty, lead to the next, and are marked when won", async ({ page }) => {
  await open(page);
  await button(page, "Play").click();
  await page.getByRole("region", { name: "Easy" }).getByRole("button", { name: "Sunday drive" }).click();
  await expect(page.getByText("Level 1 · Easy")).toBeVisible();
  await expect(figure(page, "Fewest")).toHaveText("4");
  for (let move = 0; move < 4; move++) for (const name of ["Hint", "Do it"]) await button(page, name).click();
  await expect(heading(page, "Solved!")).toBeVisible();
  await button(page, "Next level").click();
  await expect(heading(page, "Side street")).toBeVisible();
  await expect(figure(page, "Moves")).toHaveText("0");
  await reload(page, /level=rush-hour-2/);
  await button(page, "Levels").click();
  await expect(page.getByRole("dialog").getByRole("img")).toHaveAccessibleName("won in the fewest moves");
  for (const [game, title, fewest] of [
    ["Klotski", "Courtyard", "13"],
    ["Numbers", "A larger board", "16"],
  ]) {
    await page.getByRole("radio", { name: game }).check();
    await button(page, new RegExp(title)).click();
    await expect(heading(page, title)).toBeVisible();
    await expect(figure(page, "Fewest")).toHaveText(fewest);
    await button(page, "Levels").click();
  }
});

test("every level of blocks can be made", () => {
  for (const { game, number: seed, moves } of [...levelsOf("rush-hour"), ...levelsOf("klotski")]) {
    const [{ puzzle }] = generate(game, { seed, moves, timeLimit: 60, memoryLimit: "192MiB" });
    expect(solve(puzzle).length).toBe(moves);
  }
});

test.describe("on a phone", () => {
  test.use(PHONE);

  /** Places on the page, in cells from the middle of a piece. */
  async function from(page: Page, piece: RegExp, cols: number) {
    const [x, y] = await centre(button(page, piece));
    const side = ((await page.locator(".game .board").boundingBox())?.width ?? 0) / (cols + 0.4);
    return (right: number, down = 0) => [x + right * side, y + down * side] as const;
  }

  test("a tap slides a tile", async ({ page }) => {
    await open(page, { tab: "play", puzzle: "1 2/0 3" });
    await button(page, /^tile 3,/).tap();
    await expect(heading(page, "Solved!")).toBeVisible();
  });

  test("a piece follows the finger, and a short swipe goes its own way or none", async ({ page }) => {
    await open(page, { tab: "play", puzzle: "1 2 3/4 0 5/7 8 6" });
    const [touch, at] = [await touchScreen(page), await from(page, /^tile 5,/, 3)];
    await touch("touchStart", at(0));
    await touch("touchMove", at(0.3));
    await touch("touchEnd");
    await touch("touchStart", at(0));
    await touch("touchMove", at(-0.3));
    await expect.poll(async () => (await centre(button(page, /^tile 5,/)))[0]).toBeCloseTo(at(-0.3)[0], -0.5);
    await expect(figure(page, "Moves")).toHaveText("0");
    await touch("touchEnd");
    await expect(button(page, "tile 5, row 2, column 2")).toBeVisible();
    await expect(figure(page, "Moves")).toHaveText("1");
  });

  test("a fast drag goes all the way, and an overshoot is no move", async ({ page }) => {
    await open(page, { tab: "play", puzzle: JAM, played: "B:U" });
    const [touch, at] = [await touchScreen(page), await from(page, /^piece A/, 6)];
    await touch("touchStart", at(0));
    await touch("touchMove", at(4));
    await expect(button(page, "piece A, row 3, column 5")).toBeVisible();
    await touch("touchMove", at(3));
    await touch("touchEnd");
    await expect(figure(page, "Moves")).toHaveText("2");
    await expect(page).toHaveURL(/played=B%3AU(\+A%3AR){3}&/);
  });

  test("a push that is drawn back, or cancelled, is not made", async ({ page }) => {
    await open(page, { tab: "play", puzzle: "1 2 3/0 4 5" });
    const [touch, at] = [await touchScreen(page), await from(page, /^tile 5,/, 3)];
    for (const end of ["touchEnd", "touchCancel"] as const) {
      await touch("touchStart", at(0));
      await touch("touchMove", at(-1));
      await expect(button(page, "tile 4, row 2, column 1")).toBeVisible();
      if (end === "touchEnd") await touch("touchMove", at(-0.2));
      await touch(end);
      await expect(button(page, "tile 4, row 2, column 2")).toBeVisible();
      await expect(page.locator(".held")).toHaveCount(0);
      await expect(figure(page, "Moves")).toHaveText("0");
    }
  });

  test("a second finger moves nothing", async ({ page }) => {
    await open(page, { tab: "play", puzzle: "1 2 3/4 0 5/7 8 6" });
    const [touch, at] = [await touchScreen(page), await from(page, /^tile 5,/, 3)];
    await touch("touchStart", at(0));
    await touch("touchStart", at(0), at(-2));
    await touch("touchMove", at(0), at(-1));
    await touch("touchMove", at(0.3), at(-1));
    await touch("touchEnd");
    await button(page, /^tile 8,/).tap();
    await expect(page).toHaveURL(/played=8&/);
  });

  test("the game fits one screen, at 320 pixels and on its side", async ({ page }) => {
    for (const [width, height] of [
      [320, 480],
      [390, 720],
      [568, 320],
      [844, 340],
    ]) {
      await page.setViewportSize({ width, height });
      for (const puzzle of ["klotski", JAM, "fifteen-shallow"]) {
        await open(page, { tab: "play", puzzle });
        const names = ["Levels", "Restart", "Undo", "Hint"];
        for (const part of [
          page.locator(".game .board"),
          figure(page, "Moves"),
          figure(page, "Fewest"),
          ...names.map((name) => button(page, name)),
        ]) {
          await expect(part).toBeInViewport({ ratio: 0.999 });
        }
        expect((await page.locator(".game .board").boundingBox())?.height).toBeGreaterThan(200);
      }
    }
  });

  test("a puzzle that is chosen below the game comes into sight", async ({ page }) => {
    await open(page, { tab: "play", puzzle: "1 2/0 3" });
    await heading(page, "Puzzle").tap();
    await button(page, "Scramble").scrollIntoViewIfNeeded();
    await page.getByLabel("Examples").selectOption("klotski");
    await expect(button(page, /^piece A/)).toBeInViewport({ ratio: 1 });
  });

  test("no screen scrolls sideways", async ({ page }) => {
    await page.setViewportSize({ width: 320, height: 568 });
    const puzzle = "4 1 2/5 0 3";
    for (const [state, words] of [
      [{}, "Enter my puzzle"],
      [{ puzzle }, "Next move"],
      [{ puzzle, tab: "play" }, "Hint"],
      [{ puzzle, tab: "compare" }, "Run"],
      [{ puzzle, tab: "compare", view: "steps" }, "Next step"],
    ] as const) {
      await open(page, state);
      await expect(button(page, words)).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    }
  });
});
