import { crc32, deflateSync } from "node:zlib";

import { expect, type Page } from "@playwright/test";

import { button, centre, drag, heading, open, test } from "./page";
import { equip, replay } from "./pictures/trial.js";

/** The piece in each cell of a 3×3 board that is six moves from solved. The last piece is missing. */
const GAME = { rows: 3, cols: 3, cells: [3, 0, 2, 6, 1, 4, 8, 7, 5], missing: 8 };
const SOLVED = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const GAP_GOES: Record<string, string> = { left: "R", right: "L", up: "D", down: "U" };

type Upload = { name: string; mimeType: string; buffer: Buffer };
const png = (name: string, buffer: Buffer): Upload => ({ name, mimeType: "image/png", buffer });
const files: Record<string, Upload> = {};

test.beforeAll(async ({ browser }) => {
  const page = await browser.newPage();
  await equip(page);
  const drawn = await page.evaluate(async ({ cells, missing }) => {
    const finished = (seed: number, twins = false) => {
      const pen = Lab.sheet(360, 360);
      pen.drawImage(Lab.drawLandscape(seed), 200, 260, 380, 380, 0, 0, 360, 360);
      pen.fillStyle = "skyblue";
      if (twins) pen.fillRect(0, 0, 250, 130);
      return pen.canvas;
    };
    const screen = (picture: OffscreenCanvas, order: number[], hasPreview = false) => {
      const pen = Lab.sheet(480, 760);
      pen.fillStyle = "#333";
      pen.fillRect(0, 0, 480, 760);
      order.forEach((piece, cell) => {
        const at = (index: number) => [120 * (index % 3), 120 * Math.floor(index / 3)];
        const [x, y] = at(cell);
        if (piece !== missing) pen.drawImage(picture, ...at(piece), 120, 120, 62 + x, 302 + y, 116, 116);
      });
      if (hasPreview) pen.drawImage(picture, 150, 50, 180, 180);
      return pen.canvas;
    };
    const canvases = {
      board: screen(finished(1), cells, true),
      finished: finished(1),
      other: finished(2),
      // Exchanging the twins gives the wrong parity for numbered tiles.
      twinBoard: screen(
        finished(1, true),
        cells.map((piece) => (piece < 2 ? 1 - piece : piece)),
      ),
      twinFinished: finished(1, true),
      blank: screen(finished(1), []),
      tiny: Lab.sheet(9, 9).canvas,
    };
    const encode = async (canvas: OffscreenCanvas) =>
      new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
    return Promise.all(
      Object.entries(canvases).map(async ([name, canvas]) => [name, await encode(canvas)] as const),
    );
  }, GAME);
  for (const [name, bytes] of drawn) files[name] = png(`${name}.png`, Buffer.from(bytes));
  await page.close();
});

const action = (page: Page, name: string | RegExp) =>
  page.locator(".screen").getByRole("button", { name, exact: true });
const piece = (page: Page, cell: number) => button(page, new RegExp(`^piece ${cell + 1},`));
const marked = (page: Page, words: string) => button(page, new RegExp(`, ${words}$`));
const choose = (page: Page, file: Upload) => page.locator("input[type=file]").first().setInputFiles(file);

/** Pastes or drops a file. One without content is made of `size` zeros. */
async function hand(page: Page, type: "paste" | "drop", { name, buffer }: Upload, size = 0) {
  await page.evaluate(
    ([type, name, bytes, size]) => {
      const data = new DataTransfer();
      data.items.add(new File([bytes, new Uint8Array(size)], name, { type: "image/png" }));
      dispatchEvent(
        type === "paste"
          ? new ClipboardEvent(type, { clipboardData: data })
          : new DragEvent(type, { dataTransfer: data }),
      );
    },
    [type, name, new Uint8Array(buffer), size] as const,
  );
}

async function giveBoard(page: Page, board = files.board) {
  await open(page, { tab: "picture" });
  await choose(page, board);
  await action(page, "Next").click();
  await expect(heading(page, "Now the finished picture")).toBeVisible();
}

async function match(page: Page, board = files.board, finished = files.finished) {
  await giveBoard(page, board);
  await choose(page, finished);
  await action(page, "Match").click();
}

/** Reads some instructions, or all that are left, as moves of the gap. */
async function follow(page: Page, most = Infinity) {
  let moves = "";
  await expect(action(page, "Next move")).toBeVisible();
  while (moves.length < most) {
    const way = /Slide it (\w+)/.exec(await page.locator(".lead h2").innerText())?.[1];
    if (!way) break;
    moves += GAP_GOES[way];
    const before = await page.locator(".lead p").innerText();
    await action(page, "Next move").click();
    await expect(page.locator(".lead p")).not.toHaveText(before);
  }
  return moves;
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true });

  test("a pasted board and a dropped picture lead to moves that outlive a reload", async ({ page }) => {
    await open(page, { tab: "picture" });
    await expect(button(page, "Take a photo")).toBeVisible();
    await hand(page, "paste", files.board);
    await expect(page.locator("output")).toHaveText(["3 rows", "3 columns"]);
    await expect(action(page, "Next")).toBeInViewport({ ratio: 1 });
    await action(page, "Next").tap();
    await expect(heading(page, "Now the finished picture")).toBeVisible();
    await hand(page, "drop", files.finished);
    await action(page, "Match").tap();
    await expect(heading(page, "Every piece has a place")).toBeVisible();
    await action(page, "Find the moves").tap();
    await expect(page.getByText("Proved shortest")).toBeVisible();
    await expect(action(page, "Next move")).toBeInViewport({ ratio: 1 });
    const first = await follow(page, 2);
    await page.reload();
    await expect(page.getByText("Move 3 of 6")).toBeVisible();
    expect(replay(GAME, first + (await follow(page)))).toEqual(SOLVED);
    await expect(heading(page, "Solved!")).toBeVisible();
    expect(new URL(page.url()).hash).toBe("#tab=picture");

    await button(page, "Start again").tap();
    await button(page, "Undo").tap();
    await expect(heading(page, "Solved!")).toBeVisible();
  });

  test("Back returns to the step before, and loses neither the moves nor the pictures", async ({ page }) => {
    await match(page);
    await action(page, "Find the moves").tap();
    await follow(page, 2);
    await page.goBack();
    await expect(heading(page, "Every piece has a place")).toBeVisible();
    await page.goForward();
    await expect(page.getByText("Move 3 of 6")).toBeVisible();
    await button(page, "Start again").tap();
    await expect(button(page, "Take a photo")).toBeVisible();
    await page.goBack();
    await page.getByLabel("Speed").selectOption("Fast");
    await action(page, "Play through").tap();
    await expect(heading(page, "Solved!")).toBeVisible();
  });
});

test("the tab's code is not part of a first visit, and yet works offline", async ({ page, context }) => {
  const scripts: string[] = [];
  page.on("request", (request) => scripts.push(request.url()));
  await open(page);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
  expect(scripts.filter((url) => /assets\/tab-/.test(url))).toEqual([]);
  await context.setOffline(true);
  const later = await context.newPage();
  later.on("request", (request) => scripts.push(request.url()));
  await giveBoard(later);
  await action(later, "It is in the same screenshot").click();
  await action(later, "Match").click();
  await action(later, "Find the moves").click();
  expect(replay(GAME, await follow(later))).toEqual(SOLVED);
  expect(scripts.filter((url) => /assets\/tab-/.test(url))).not.toEqual([]);
});

test("an unsolvable match is called wrong, and the offered swap stays doubtful", async ({ page }) => {
  await match(page);
  await piece(page, 0).click();
  await piece(page, 4).click();
  await expect(heading(page, "This match is probably wrong")).toBeVisible();
  await expect(marked(page, "least certain")).toHaveCount(2);
  await action(page, "Swap that pair").click();
  await expect(heading(page, "2 doubtful pieces")).toBeVisible();
  await action(page, "Find the moves").click();
  await expect(page.getByText("The match is doubtful")).toBeVisible();
  expect(replay(GAME, await follow(page))).toEqual(SOLVED);
  await expect(heading(page, "That was the last move")).toBeVisible();
});

test("a shorter answer is offered, and replaces the one shown only when it is taken", async ({ page }) => {
  await match(page);
  await action(page, "Find the moves").click();
  await expect(page.getByText("Move 1 of 6")).toBeVisible();
  // This stands for a quick answer that came before the proof.
  await page.evaluate(() => {
    const key = "slidewise picture puzzle 1";
    const work = JSON.parse(sessionStorage.getItem(key) ?? "");
    work.answer = { moves: `UD${work.answer.moves}`, optimal: false, made: 0 };
    sessionStorage.setItem(key, JSON.stringify(work));
  });
  await page.reload();
  await expect(action(page, "Take a shorter way: 6 moves")).toBeVisible();
  await expect(page.getByText("Move 1 of 8")).toBeVisible();
  await action(page, "Take a shorter way: 6 moves").click();
  await expect(page.getByText("Proved shortest", { exact: true })).toBeVisible();
  expect(replay(GAME, await follow(page))).toEqual(SOLVED);
});

test("another picture is not passed off as a match", async ({ page }) => {
  await match(page, files.board, files.other);
  await expect(heading(page, /Most pieces are doubtful|probably wrong/)).toBeVisible();
  expect(await marked(page, "doubtful").count()).toBeGreaterThan(4);
});

test("pieces that look alike may end in each other's places", async ({ page }) => {
  await match(page, files.twinBoard, files.twinFinished);
  await expect(marked(page, "looks like another")).toHaveCount(2);
  await action(page, "Find the moves").click();
  const moves = await follow(page);
  expect(moves).toHaveLength(6);
  expect(replay(GAME, moves)).toEqual(SOLVED);
});

test("without a finished picture, the user's arrangement is the goal", async ({ page }) => {
  await giveBoard(page);
  await action(page, "I have no finished picture").click();
  await expect(button(page, /^gap, row 3, column 1/)).toBeVisible();
  await expect(action(page, "Find the moves")).toBeDisabled();
  await action(page, "A piece was taken for the gap").click();
  await piece(page, 0).click();
  await expect(button(page, /^gap, row 1, column 1/)).toBeVisible();
  await button(page, "Undo").click();

  const cell = (at: number) =>
    button(page, new RegExp(`, row ${Math.floor(at / 3) + 1}, column ${(at % 3) + 1}`));
  const cells = [...GAME.cells];
  for (const place of SOLVED) {
    const from = cells.indexOf(place);
    if (from === place) continue;
    await cell(place).click();
    await cell(from).click();
    [cells[place], cells[from]] = [cells[from], cells[place]];
    if (place > 0) continue;
    await action(page, "Find the moves").click();
    await expect(heading(page, "This picture is probably wrong")).toBeVisible();
  }
  await action(page, "Find the moves").click();
  expect(replay(GAME, await follow(page))).toEqual(SOLVED);
});

test("corners are dragged or moved by keys, never fold the board, and can be undone", async ({ page }) => {
  await open(page, { tab: "picture" });
  await choose(page, files.blank);
  await expect(heading(page, "No board was found")).toBeVisible();
  await action(page, "Fewer rows").click();
  await expect(page.locator("output")).toHaveText(["3 rows", "4 columns"]);
  const corner = action(page, "Top left corner");
  const place = async () => (await corner.getAttribute("transform"))?.split(/[( )]/).slice(1, 3).map(Number);
  const [[left, top], [right, bottom]] = [
    await centre(corner),
    await centre(action(page, "Bottom right corner")),
  ];
  await drag(page, [left, top], [left + (right - left) / 4, top + (bottom - top) / 4]);
  await expect.poll(place).toEqual([expect.closeTo(120, -0.5), expect.closeTo(190, -0.5)]);
  await corner.press("Shift+ArrowUp");
  await expect.poll(async () => (await place())?.[1]).toBeLessThan(170);
  await drag(page, await centre(corner), [right, bottom]);
  await expect(page.locator(".lens")).toHaveCount(0);
  const [x = 0, y = 0] = (await place()) ?? [];
  expect(x / 480 + y / 760).toBeLessThan(1);
  for (let undone = 0; undone < 3; undone++) await button(page, "Undo").click();
  await expect.poll(place).toEqual([0, 0]);
});

/** A black picture of one bit a pixel, which takes little room as a file. */
function blackPng(side: number) {
  const word = (value: number) => Buffer.from(Uint32Array.of(value).buffer).reverse();
  const chunk = (type: string, body: Buffer) => {
    const named = Buffer.concat([Buffer.from(type), body]);
    return Buffer.concat([word(body.length), named, word(crc32(named))]);
  };
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([word(side), word(side), Buffer.from([1, 0, 0, 0, 0])])),
    chunk("IDAT", deflateSync(Buffer.alloc(side * (side / 8 + 1)))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

test("a file that is no picture, or enormous, is refused and nothing is lost", async ({ page }) => {
  await open(page, { tab: "picture" });
  await choose(page, files.board);
  await expect(heading(page, "Is this your board?")).toBeVisible();
  const alert = page.getByRole("alert");
  await choose(page, png("<i>notes.png", Buffer.from("1 2 3")));
  await expect(alert).toHaveText("The file <i>notes.png is not a picture that this browser can open.");
  await choose(page, png("wall.png", blackPng(16_000)));
  await expect(alert).toContainText("wall.png is too large: it has 16,000 × 16,000 pixels");
  await hand(page, "drop", png("film.png", Buffer.alloc(0)), 60e6);
  await expect(alert).toHaveText("The file film.png is too large: it has 60 MB, and the limit is 50 MB.");
  await choose(page, files.tiny);
  await expect(alert).toContainText("tiny.png is too small");
  await expect(page.locator("output")).toHaveText(["3 rows", "3 columns"]);
});
