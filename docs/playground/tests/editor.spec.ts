import { expect, type Page } from "@playwright/test";

import { board, button, centre, drag, heading, open, PHONE, reload, test, text, touchScreen } from "./page";

const cell = (page: Page, row: number, col: number) =>
  button(page, new RegExp(`^row ${row}, column ${col}:`));
const guidance = (page: Page) => page.getByRole("dialog").getByRole("status");
const draft = (page: Page) => board(page, /^Draft/);
const side = (page: Page, name: string, size: number) =>
  page.getByLabel(name, { exact: true }).selectOption(String(size));

async function stroke(page: Page, [row, col, toRow, toCol]: number[]) {
  await drag(page, await centre(cell(page, row, col)), await centre(cell(page, toRow, toCol)));
}

test.describe("on a phone", () => {
  test.use(PHONE);

  test("numbers are tapped in, and a slip or a changed size is undone", async ({ page }) => {
    await open(page);
    await button(page, "Enter my puzzle").tap();
    await side(page, "Rows", 3);
    await side(page, "Columns", 3);
    for (const key of ["8", "6", "1"]) await button(page, key).tap();
    await button(page, "Undo").tap();
    await expect(guidance(page)).toHaveText("Tap the number in row 1, column 3.");
    for (const key of ["7", "2", "5", "4", "3", "Gap"]) await button(page, key).tap();
    await expect(button(page, "Use this puzzle")).toBeDisabled();
    await side(page, "Rows", 2);
    await expect(draft(page)).toHaveAccessibleName("Draft: empty empty empty; 2 5 4");
    await button(page, "Undo").tap();
    await reload(page, /0%2Cnull/);
    await button(page, "1").tap();
    await expect(button(page, "Use this puzzle")).toBeInViewport({ ratio: 1 });
    await button(page, "Use this puzzle").tap();
    await expect(heading(page, "31 moves")).toBeVisible();
    await page.goBack();
    await expect(draft(page)).toHaveAccessibleName("Draft: 8 6 7; 2 5 4; 3 empty 1");
  });

  test("Klotski is drawn in rectangles, with guidance and not with errors", async ({ page }) => {
    await open(page);
    await button(page, "Enter my puzzle").tap();
    await page.getByLabel("Kind").selectOption("blocks");
    const touch = await touchScreen(page);
    const pieces = ["1121", "1223", "1424", "3141", "3233", "3444", "4242", "4343", "5151", "5454"];
    for (const [row, col, toRow, toCol] of pieces.map((corners) => [...corners].map(Number))) {
      await expect(guidance(page)).toHaveText(/^Drag across the cells of each piece/);
      await touch("touchStart", await centre(cell(page, row, col)));
      await touch("touchMove", await centre(cell(page, toRow, toCol)));
      await touch("touchEnd");
      await expect(cell(page, toRow, toCol)).toHaveAccessibleName(/piece/);
    }
    await button(page, "Next: the goal").tap();
    await expect(guidance(page)).toHaveText(/^Tap the piece that must get out/);
    await cell(page, 1, 2).tap();
    await expect(guidance(page)).toHaveText("Now tap where piece B must end.");
    await cell(page, 5, 2).tap();
    await button(page, "Use this puzzle").tap();
    await expect(heading(page, "81 moves")).toBeVisible();
  });
});

test("a slip among blocks destroys nothing", async ({ page }) => {
  await open(page, { puzzle: "AB..\nAB..\n....\ngoal:\n....\n...A\n...A" });
  await button(page, "Edit").click();
  const before = (await draft(page).getAttribute("aria-label")) ?? "";
  await stroke(page, [3, 3, 1, 2]);
  await expect(guidance(page)).toHaveText(/in the way/);
  await page.getByRole("radio", { name: "Erase" }).check();
  await cell(page, 1, 1).click();
  await side(page, "Rows", 2);
  await button(page, "Clear").click();
  await expect(draft(page)).toHaveAccessibleName("Draft: empty empty empty empty; empty empty empty empty");
  for (let undone = 0; undone < 3; undone++) await button(page, "Undo").click();
  await expect(draft(page)).toHaveAccessibleName(before);
  await page.getByRole("radio", { name: "Wall" }).check();
  await cell(page, 1, 3).click();
  await button(page, "Close").click();
  await page.goBack();
  // This is also what a phone's Back does to a dialog. It must go back, and not make another entry.
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page).not.toHaveURL(/draft/);
  await expect(button(page, "Go back")).toBeDisabled();
  await button(page, "New puzzle").click();
  await button(page, "Use this puzzle").click();
  await expect(text(page)).toHaveValue("AB#.\nAB..\n....\ngoal:\n....\n...A\n...A");
});

test("cars are drawn, also by keys, and get an exit", async ({ page }) => {
  await open(page);
  await button(page, "Enter my puzzle").click();
  await page.getByLabel("Kind").selectOption("cars");
  await cell(page, 3, 1).click();
  await expect(guidance(page)).toHaveText(/two or more cells/);
  await cell(page, 3, 1).press("Shift+ArrowRight");
  await stroke(page, [2, 4, 3, 4]);
  await button(page, "Next: the goal").click();
  await stroke(page, [3, 1, 3, 6]);
  await button(page, "Use this puzzle").click();
  await expect(heading(page, "2 moves")).toBeVisible();
  await expect(board(page, /^Start.*The exit is beside row 3, column 6$/)).toBeVisible();
});

test("tiles are swapped, and given a goal of their own", async ({ page }) => {
  await open(page, { puzzle: "1 2 3/4 5 0" });
  await button(page, "Edit").click();
  await stroke(page, [2, 2, 2, 3]);
  await cell(page, 2, 1).press("Enter");
  await button(page, "Gap").press("Enter");
  await page.getByRole("dialog").getByLabel("Goal").selectOption("own");
  await stroke(page, [2, 3, 1, 3]);
  await button(page, "Goal is done").click();
  await button(page, "Use this puzzle").click();
  await expect(text(page)).toHaveValue("1 2 3\n0 4 5");
  await expect(heading(page, "3 moves")).toBeVisible();
});

test("a board with a typo opens with all but that typo", async ({ page }) => {
  for (const [puzzle, kept] of [
    ["5 1 7 3\n9 2 11 4\n13 6 51 8\n0 10 14 12", "5 1 7 3; 9 2 11 4; 13 6 empty 8; empty 10 14 12"],
    ["[[1, 2, 3], [4, 5, 5], [7, 8, None]]", "1 2 3; 4 empty empty; 7 8 empty"],
    ["8 6 7 2 5 4 3 0 l", "8 6 7; 2 5 4; 3 empty empty"],
    ["1 2 3/4 5/7 8 0", "1 2 3; 4 5 empty; 7 8 empty"],
    ["AB.\nA.B\ngoal:\n..A\n..A", "A B empty; A empty B. Goal: piece A at row 1, column 3"],
  ]) {
    await open(page, { puzzle });
    await expect(heading(page, "No puzzle yet")).toBeVisible();
    await button(page, "Edit").click();
    await expect(draft(page)).toHaveAccessibleName(`Draft: ${kept}`);
    await expect(guidance(page)).not.toContainText("JSON");
  }
});
